// Raw connections, for sending what no real client would.
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import { BIN } from '../../test/cli.js';
import { PROBE, start, startServe, until } from '../../test/serve.js';

let lastId = 0;
export const rpc = (method, params, id = ++lastId) => ({ jsonrpc: '2.0', id, method, params });
export const toolCall = (name, args = {}, id) => rpc('tools/call', { name, arguments: args }, id);
const toText = (message) => (typeof message === 'string' ? message : JSON.stringify(message));

export const MCP_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

/** Unlike fetch, this may set Host and Origin. Each request has a connection of its own. */
export async function http(url, { method = 'GET', headers, body, signal, agent = false } = {}) {
  const request = httpRequest(url, { method, headers, signal, agent });
  const [response] = await once(request.on('error', () => undefined).end(body), 'response');
  const reply = await text(response);
  const isJson = response.headers['content-type'] === 'application/json';
  const json = isJson ? JSON.parse(reply) : undefined;
  return { status: response.statusCode, headers: response.headers, text: reply, json };
}

export const post = (url, message, headers = {}, options = {}) =>
  http(`${url}/mcp`, {
    method: 'POST',
    headers: { ...MCP_HEADERS, ...headers },
    body: toText(message),
    ...options,
  });

function mailbox(write) {
  const inbox = [];
  const next = async () => (await until(() => inbox.length > 0)) && inbox.shift();
  const send = (message) => write(toText(message));
  return { inbox, next, send, ask: (message) => (send(message), next()) };
}

/** An open socket, or else the refusal of its upgrade as { status, json }. */
export function openSocket(url, { protocols, path = '/ws', ...options } = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}${path}`, protocols, options);
  const box = mailbox((message) => socket.send(message));
  socket.on('message', (data) => box.inbox.push(JSON.parse(data)));
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
  );
  return new Promise((resolve, reject) => {
    socket.on('error', reject).on('open', () => resolve({ status: 101, socket, closed, ...box }));
    socket.on('unexpected-response', async (_, response) =>
      resolve({ status: response.statusCode, json: JSON.parse(await text(response)) }),
    );
  });
}

export function openStdio(args = [], env = {}) {
  const server = start(process.execPath, [BIN, ...args], { env });
  const box = mailbox((message) => server.child.stdin.write(`${message}\n`));
  createInterface(server.child.stdout).on('line', (line) => box.inbox.push(JSON.parse(line)));
  return { ...server, ...box };
}

/** The same raw interface (send, next, ask, stop) on each transport, with the probe plugin. */
export const WIRES = {
  stdio: async (env, args = []) => openStdio(['--plugin', PROBE, ...args], env),
  async http(env, args = []) {
    const server = await startServe(['--plugin', PROBE, ...args], env);
    const box = mailbox((message) =>
      post(server.url, message).then(
        ({ json }) => json && box.inbox.push(json),
        () => undefined,
      ),
    );
    return { ...server, ...box };
  },
  async ws(env, args = []) {
    const server = await startServe(['--plugin', PROBE, ...args], env);
    return { ...server, ...(await openSocket(server.url)) };
  },
};

export const stateOf = async (ask, tag) =>
  (await ask(toolCall('state', { tag }))).result.structuredContent.state;
