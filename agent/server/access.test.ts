import { once } from 'node:events';
import { beforeAll, describe, expect, jest, test } from '@jest/globals';
import { parseSiweMessage } from 'viem/siwe';
import { WebSocket } from 'ws';
import { runCli, tempFolder } from '../../test/cli.js';
import { offlineEnv, startChain, startChat, startModel } from '../test-support/chat.js';
import { byMessage } from '../test-support/script.js';
import { guest, member, Visitor } from '../test-support/visitor.js';
import { createChallenge, verifyChallenge } from './sign-in.js';

let chains, model, chat, alice, bob;
beforeAll(async () => {
  chains = { 31337: await startChain() };
  [alice, bob] = chains[31337].accounts;
  model = await startModel('anthropic', byMessage([[/hello/, 'Hello.']]));
  const env = {
    EVERNODE_MCP_ALLOWED_ORIGINS: 'https://app.example',
    EVERNODE_MCP_MAX_MESSAGE_BYTES: '10000',
  };
  chat = await startChat({ chains, model, env });
});

async function openSocket(visitor, headers) {
  const socket = new WebSocket(`${visitor.chat.url.replace('http', 'ws')}/ws`, {
    headers: { ...visitor.headers, ...headers },
  });
  await once(socket, 'open');
  return socket;
}

async function callOver(socket, name, args) {
  const params = { name, arguments: args };
  socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
  return String((await once(socket, 'message'))[0]);
}

describe('sign-in', () => {
  const challenge = async (visitor, account = alice) =>
    (await visitor.expectOk('challenge', { account, chainId: 31337 })).message;

  test('asks for an EIP-4361 message, bound to this site, with a new nonce each time', async () => {
    const visitor = await guest(chat);
    const first = parseSiweMessage(await challenge(visitor, alice.toLowerCase()));
    expect(first).toMatchObject({
      domain: new URL(chat.url).host,
      uri: chat.url,
      address: alice,
      chainId: 31337,
      version: '1',
    });
    expect(parseSiweMessage(await challenge(visitor)).nonce).not.toBe(first.nonce);
  });

  test('gives a new cookie, which scripts and other sites cannot use', async () => {
    const visitor = await guest(chat);
    const before = visitor.cookie;
    const signature = await visitor.sign(await challenge(visitor), alice);
    const { body, headers } = await visitor.post('sign-in', { signature });

    expect(body.wallet).toEqual({ account: alice, chainId: 31337 });
    expect(headers['set-cookie'][0]).toMatch(/; HttpOnly; SameSite=Strict$/);
    const stale = await visitor.post('message', { text: 'hello' }, { cookie: before });
    expect(stale.error.code).toBe('NO_SESSION');
  });

  test("refuses another account's signature, garbage, and a signature used before", async () => {
    const visitor = await guest(chat);
    const codeFor = async (signature) => (await visitor.post('sign-in', { signature })).error?.code;
    expect(await codeFor(await visitor.sign(await challenge(visitor), bob))).toBe('UNAUTHORIZED');
    await challenge(visitor);
    expect(await codeFor('not hex')).toBe('UNAUTHORIZED');

    const signature = await visitor.sign(await challenge(visitor), alice);
    expect(await codeFor(signature)).toBeUndefined();
    await visitor.expectOk('sign-out');
    expect(await codeFor(signature)).toBe('UNAUTHORIZED');
    await challenge(visitor);
    expect(await codeFor(signature)).toBe('UNAUTHORIZED');
    expect((await visitor.view()).wallet).toBeUndefined();
  });

  test('refuses a challenge after five minutes', async () => {
    const old = createChallenge(chat.url, { account: alice, chainId: 1 });
    const signature = await new Visitor(chat).sign(old.message, alice);
    await expect(verifyChallenge(old, signature)).resolves.toMatchObject({ account: alice });
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 5 * 60_000);
    const late = verifyChallenge(old, signature);
    clock.mockRestore();
    await expect(late).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  });

  test('ends, with its sockets, when the wallet changes account', async () => {
    const visitor = await member(chat);
    const closed = once(await openSocket(visitor), 'close');
    const view = await visitor.expectOk('wallet', { account: bob, chainId: 31337 });
    expect(view.wallet).toBeUndefined();
    await closed;
  });

  test('cannot be claimed without a signature', async () => {
    const view = await (await guest(chat)).expectOk('wallet', { account: alice, chainId: 31337 });
    expect(view.wallet).toBeUndefined();
  });
});

describe('other sites', () => {
  test.each([
    ['another origin', { origin: 'https://evil.example' }, 'FORBIDDEN'],
    ['an origin that only `serve` allows', { origin: 'https://app.example' }, 'FORBIDDEN'],
    ['another port of this host', { origin: 'http://127.0.0.1:1' }, 'FORBIDDEN'],
    ['a sandboxed frame', { origin: 'null' }, 'FORBIDDEN'],
    ['a rebound name', { host: 'evil.example', origin: 'http://evil.example' }, 'FORBIDDEN'],
    ['a tunnel', { 'x-forwarded-for': '203.0.113.9' }, 'FORBIDDEN'],
  ])('%s reaches neither the model nor the socket', async (_, headers, code) => {
    const visitor = await member(chat);
    const spent = model.requests.length;
    const reply = await visitor.post('message', { text: 'hello' }, headers);

    expect([reply.status, reply.error.code]).toEqual([403, code]);
    expect(reply.headers['access-control-allow-origin']).toBeUndefined();
    await expect(openSocket(visitor, headers)).rejects.toThrow(/403/);
    expect(model.requests).toHaveLength(spent);
  });

  test('a request needs an origin and a session', async () => {
    const visitor = await member(chat);
    const statusWithout = async (header) =>
      (await visitor.post('message', { text: 'hello' }, { [header]: undefined })).status;
    expect([await statusWithout('origin'), await statusWithout('cookie')]).toEqual([403, 401]);
  });

  test('no page may frame the chat or add a script to it', async () => {
    const { headers } = await new Visitor(chat).post('session');
    expect(headers['content-security-policy']).toMatch(
      /script-src 'self';.*frame-ancestors 'none'/,
    );
  });
});

describe('a guest on loopback', () => {
  test('chats and reads, and sees no one else’s transcript', async () => {
    const visitor = await guest(chat);
    expect((await visitor.say('hello')).text).toBe('Hello.');
    const balance = await visitor.query('getBalance', { address: bob, networkName: 'anvil' });
    expect(balance.output.wei).toBe(String(10n ** 22n));
    expect((await (await guest(chat)).view()).entries).toEqual([]);
  });

  test('cannot save, register or have a contract written, by any route', async () => {
    const visitor = await guest(chat);
    const args = { userMessage: 'a token' };
    const spent = model.requests.length;
    expect((await visitor.query('writeContract', args)).error.code).toBe('SIGN_IN_REQUIRED');
    expect((await visitor.run('registerDeployment', {})).tools[0].error.code).toBe(
      'SIGN_IN_REQUIRED',
    );
    const socket = await openSocket(visitor);
    expect(await callOver(socket, 'writeContract', args)).toMatch('SIGN_IN_REQUIRED');
    expect(await callOver(socket, 'ping', {})).toMatch('pong');
    socket.close();
    expect(model.requests).toHaveLength(spent);
  });

  test('gets no card', async () => {
    const args = { address: alice, to: bob, amount: '1', networkName: 'anvil' };
    const turn = await (await guest(chat)).run('prepareTransaction', args);
    expect(turn).toMatchObject({ cards: [], failures: [{ code: 'SIGN_IN_REQUIRED' }] });
  });
});

describe('with named accounts', () => {
  let closed;
  beforeAll(async () => {
    const args = ['--allow-account', alice.toLowerCase(), '--allow-host', 'chat.example'];
    closed = await startChat({ chains, model, args, env: { EVERNODE_MCP_RATE_LIMIT: '30' } });
  });

  test('a stranger can neither sign in nor spend the key', async () => {
    const visitor = await guest(closed);
    const spent = model.requests.length;
    const refused = await visitor.post('challenge', { account: bob, chainId: 31337 });
    expect(refused.error.code).toBe('FORBIDDEN');
    expect((await visitor.post('message', { text: 'hello' })).status).toBe(401);
    expect((await visitor.post('query', { name: 'ping', args: {} })).status).toBe(401);
    await expect(openSocket(visitor)).rejects.toThrow(/401/);
    expect(model.requests).toHaveLength(spent);
  });

  test('a named account chats through a proxy, runs no code, and leaves nothing on show', async () => {
    const visitor = await member(closed);
    const proxied = { host: 'chat.example', origin: 'https://chat.example', forwarded: 'for=x' };
    expect((await visitor.post('message', { text: 'hello' }, proxied)).status).toBe(200);
    expect((await visitor.query('simulate_cluster', {})).error.code).toBe('UNKNOWN_TOOL');
    expect((await visitor.expectOk('sign-out')).entries).toEqual([]);
  });

  test('the rate limit counts requests', async () => {
    const burst = Array.from({ length: 70 }, () => new Visitor(closed).post('session'));
    const refused = (await Promise.all(burst)).find(({ status }) => status === 429);
    expect(refused.error.message).toBe('One client may make 30 calls a minute.');
  });
});

test.each([
  ['message', '{', 400, /not valid JSON/],
  ['message', { text: '  ' }, 400, /text/],
  ['message', { text: 'x'.repeat(8001) }, 400, /8000/],
  ['message', { text: 'x'.repeat(10_001) }, 413, /at most|larger|limit/],
  ['card/confirm', { id: 'x' }, 400, /wallet/],
  ['card/settle', { id: 'x' }, 409, /not with the wallet/],
  ['nothing', {}, 404, /nothing here/],
])('a bad request to %s is refused in words (%#)', async (path, body, status, message) => {
  const visitor = await guest(chat);
  expect(await visitor.post(path, body)).toMatchObject({
    status,
    error: { message: expect.stringMatching(message) },
  });
  expect((await visitor.say('hello')).text).toBe('Hello.');
});

describe('start-up', () => {
  test('reads .env as Windows saves it, under the environment', async () => {
    const lines = Object.entries(model.env).map(([name, value]) => `export ${name}="${value}"`);
    const text = `\ufeff${lines.join('\r\n')}\r\n# a comment\r\n`;
    const cwd = tempFolder({ '.env': Buffer.from(text, 'utf16le') });
    const env = { EVERNODE_MCP_ANTHROPIC_URL: '', EVERNODE_MCP_MODEL: 'from-the-shell' };
    const visitor = await guest(await startChat({ chains, cwd, env }));

    expect((await visitor.view()).engine).toEqual({
      kind: 'model',
      main: 'from-the-shell',
      classifier: 'scripted-classifier',
    });
    expect((await visitor.say('hello')).text).toBe('Hello.');
  });

  test.each([
    [() => ['--allow-host', 'chat.example'], /INVALID_CONFIG.*\n.*--allow-account/],
    [() => ['--allow-account', '0x12'], /"0x12" is not an address/],
    [() => ['--env', 'missing.env'], /Cannot read missing.env/],
    [() => ['--port', new URL(chat.url).port], /the port is in use/],
  ])('stops, saying why (%#)', async (args, message) => {
    const options = { cwd: tempFolder(), env: offlineEnv(chat.outside.url) };
    const { code, stderr } = await runCli(['chat', '--port', '0', ...args()], options);
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
  });

  test('ends cleanly on SIGTERM, with a socket open', async () => {
    await openSocket(await guest(chat));
    expect(await chat.stop()).toBe(0);
  });
});
