// Thin JSON-RPC clients. The SDK's own would be the bottleneck, and hide the servers' difference.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request as httpRequest } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';

function rpcClient(write, close) {
  const waiting = new Map();
  let lastId = 0;
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      write(JSON.stringify({ jsonrpc: '2.0', id: lastId, method, params }));
    });
  return {
    close,
    request,
    notify: (method) => write(JSON.stringify({ jsonrpc: '2.0', method })),
    receive(reply) {
      waiting.get(reply.id)(reply);
      waiting.delete(reply.id);
    },
    async call(name, args = {}) {
      const { result, error } = await request('tools/call', { name, arguments: args });
      if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
      return result.structuredContent;
    },
  };
}

export async function stdioClient(args) {
  const child = spawn(process.execPath, args, { env: {}, stdio: ['pipe', 'pipe', 'inherit'] });
  const client = rpcClient(
    (text) => child.stdin.write(`${text}\n`),
    () => (child.kill(), once(child, 'exit')),
  );
  createInterface(child.stdout).on('line', (line) => client.receive(JSON.parse(line)));
  const clientInfo = { name: 'bench', version: '0' };
  await client.request('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo,
  });
  client.notify('notifications/initialized');
  return client;
}

export function httpClient(url) {
  const agent = new Agent({ keepAlive: true });
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const client = rpcClient(
    (text) =>
      httpRequest(`${url}/mcp`, { method: 'POST', agent, headers }, async (response) =>
        client.receive(await json(response)),
      ).end(text),
    () => agent.destroy(),
  );
  return client;
}

export async function wsClient(url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  const client = rpcClient(
    (text) => socket.send(text),
    () => socket.close(),
  );
  socket.on('message', (data) => client.receive(JSON.parse(data)));
  await once(socket, 'open');
  return client;
}

/** Makes `count` calls, `inFlight` at a time. */
export async function drive(count, inFlight, call) {
  let started = 0;
  const lane = async () => {
    while (started < count) await call(started++);
  };
  await Promise.all(Array.from({ length: inFlight }, lane));
}
