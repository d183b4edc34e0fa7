import dns from 'node:dns';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { startLoopback } from '../../../test/loopback.js';
import { connect } from '../../../test/mcp.js';
import { newKey, startNode } from '../test-support/scripted-node.js';
import { Dialer } from './dialer.js';
import { inspect } from './inspect.js';
import { findTargets, isPublicAddress } from './targets.js';

const PRIVATE = { host: '127.0.0.1', allowedHosts: [], trustedProxies: [] };
const toLoopback = async () => [{ address: '127.0.0.1', family: 4 }];

const look = (
  urls,
  { dialer = new Dialer(toLoopback), config = PRIVATE, signal = new AbortController().signal } = {},
) => inspect({ urls, seconds: 20 }, { config, settings: {}, dialer, signal, progress() {} });
const changing = (type, change) => ({
  rewrite: (message, socket) => (message.type === type ? change(message, socket) : message),
});
async function until(isSo) {
  while (!isSo()) await sleep(10);
}

afterEach(() => void jest.restoreAllMocks());

test('it asks only for status and ledgers, under a new key each time, and prints nothing', async () => {
  const log = jest.spyOn(console, 'log');
  const node = await startNode();
  for (const report of await Promise.all([look([node.url]), look([node.url])]))
    expect(report.status).toBe('healthy');
  expect(new Set(node.heard.map(({ type }) => type))).toEqual(
    new Set(['user_challenge_response', 'stat', 'ledger_query']),
  );
  expect(new Set(node.heard.flatMap(({ pubkey }) => pubkey ?? [])).size).toBe(2);
  expect(log).not.toHaveBeenCalled();
  await until(() => node.clients.size === 0);
});

describe('a port that misbehaves is told apart, and none of its text is repeated', () => {
  const EVIL = '\x1b[2J EVIL';
  const set = (fields) => (message) => ({ ...message, ...fields });
  test.each([
    ['user_challenge', 'not-hotpocket', () => EVIL],
    ['user_challenge', 'not-hotpocket', () => 'null'],
    ['user_challenge', 'not-hotpocket', () => 'x'.repeat(300_000)],
    ['user_challenge', 'not-hotpocket', set({ challenge: 7 })],
    ['user_challenge', 'refused', set({ hp_version: `0.7.0${EVIL}` })],
    ['server_challenge_response', 'refused', set({ pubkey: newKey().hex })],
    ['server_challenge_response', 'not-hotpocket', set({ sig: 'ab' })],
    ['server_challenge_response', 'not-hotpocket', set({ unl: EVIL })],
    ['stat_response', 'not-hotpocket', set({ current_unl: undefined })],
    ['stat_response', 'not-hotpocket', set({ ledger_hash: EVIL })],
    ['stat_response', 'not-hotpocket', set({ round_time: -1 })],
    ['stat_response', 'refused', (_, socket) => void socket.close(1000, EVIL)],
    ['stat_response', 'out-of-sync', set({ vote_status: EVIL, peers: [EVIL] })],
  ])('%s %#: %s', async (type, state, change) => {
    const node = await startNode(changing(type, change));
    const report = await look([node.url]);
    expect(report.nodes).toMatchObject([{ state }]);
    expect(JSON.stringify(report)).not.toContain('EVIL');
    expect(node.connections).toBe(1);
  });

  test.each([
    ['user_challenge', 'down'],
    ['server_challenge_response', 'down'],
    ['stat_response', 'down'],
    ['ledger_query_result', 'ok'],
  ])('silence in place of %s ends at a deadline', async (type, state) => {
    const node = await startNode(changing(type, () => undefined));
    const dialer = new Dialer(toLoopback, { connectMs: 1000, replyMs: 1000 });
    expect((await look([node.url], { dialer })).nodes).toMatchObject([{ state }]);
    await until(() => node.clients.size === 0);
  });

  test('a web server, and a redirect, which is not followed', async () => {
    const node = await startNode();
    const web = await startLoopback((_, response) =>
      response.writeHead(302, { location: node.url }).end(),
    );
    const report = await look(['ws', 'wss'].map((scheme) => web.url.replace('http', scheme)));
    await web.close();
    expect(report.status).toBe('unreachable');
    expect(report.nodes.map(({ detail }) => detail)).toEqual([
      'A web server answers with HTTP 302.',
      'It does not speak TLS.',
    ]);
    expect(node.connections).toBe(0);
  });
});

test('URLs of another contract are set aside', async () => {
  const [ours, theirs] = [await startNode(), await startNode({ contractId: 'other' })];
  const report = await look([ours.url, theirs.url]);
  expect(report.nodes.map(({ state }) => state)).toEqual(['ok', 'other-contract']);
  expect(report).toMatchObject({ status: 'degraded', problems: [{ id: 'other-contract' }] });
});

test('a full node is tried three times in ten minutes, by any name and however many ask', async () => {
  const node = await startNode(changing('stat_response', (_, socket) => void socket.terminate()));
  const dialer = new Dialer(toLoopback);
  const urls = [node.url, `ws://localhost:${node.port}`];
  await Promise.all(Array.from({ length: 5 }, () => look(urls, { dialer })));
  expect((await look(urls, { dialer })).nodes[0].detail).toMatch(/^Not tried .* ban.*64 users/);
  expect(node.connections).toBe(3);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 601_000);
  await look([node.url], { dialer });
  expect(node.connections).toBe(4);
});

test('a sound node is not rationed', async () => {
  const node = await startNode();
  const dialer = new Dialer(toLoopback);
  const reports = await Promise.all(Array.from({ length: 8 }, () => look([node.url], { dialer })));
  expect(new Set(reports.map(({ status }) => status))).toEqual(new Set(['healthy']));
});

test.each(['user_challenge', 'ledger_query_result'])(
  'cancelling at %s lets the handshake end, and closes the socket',
  async (type) => {
    const controller = new AbortController();
    const node = await startNode(changing(type, (message) => (controller.abort(), message)));
    await expect(look([node.url], { signal: controller.signal })).rejects.toThrow(/abort/);
    expect(node.heard[0].type).toBe('user_challenge_response');
    await until(() => node.clients.size === 0);
  },
);

describe('on a server that others can reach', () => {
  const OPEN = { ...PRIVATE, host: '0.0.0.0' };

  // Each leads to the test's own listener, and to nothing else.
  test.each([
    '127.0.0.1',
    '127.1',
    '2130706433',
    '0x7f.1',
    '017700000001',
    '[::ffff:127.0.0.1]',
    '[::FFFF:7f00:1]',
    '１２７。０。０。１',
    'LOCALHOST',
  ])('%s is refused before any connection', async (host) => {
    const node = await startNode();
    await expect(look([`ws://${host}:${node.port}`], { config: OPEN })).rejects.toMatchObject({
      code: 'ADDRESS_NOT_ALLOWED',
    });
    expect(node.connections).toBe(0);
  });

  test('the tool follows the host, a proxy, and the setting', async () => {
    const node = await startNode();
    const answerOf = async (options) => {
      const { server, close } = await connect(options);
      const result = await server.callTool('inspect_cluster', { urls: node.url }).finally(close);
      return result._meta?.error.code ?? result.structuredContent.status;
    };
    for (const options of [
      { host: '0.0.0.0' },
      { allowedHosts: ['mcp.example'] },
      { trustedProxies: ['loopback'] },
    ])
      expect(await answerOf(options)).toBe('ADDRESS_NOT_ALLOWED');
    expect(node.connections).toBe(0);
    expect(
      await answerOf({ host: '0.0.0.0', env: { EVERNODE_MCP_ALLOW_PRIVATE_NODES: 'true' } }),
    ).toBe('healthy');
  });

  test('a name is looked up once, and the connection goes to that answer', async () => {
    const node = await startNode();
    const second = jest
      .spyOn(dns, 'lookup')
      .mockImplementation((_name, _options, answer) => answer(new Error('looked up again')));
    const resolve = jest.fn(toLoopback);
    const report = await look([`ws://localhost:${node.port}`], { dialer: new Dialer(resolve) });
    expect([report.status, resolve.mock.calls.length, second.mock.calls.length]).toEqual([
      'healthy',
      1,
      0,
    ]);
  });

  // These two open no socket.
  test('one private address among public ones refuses a name, and is not disclosed', async () => {
    const resolve = async () => ['1.2.3.4', '10.9.8.7'].map((address) => ({ address, family: 4 }));
    const refusal = await findTargets(['wss://node.example:1'], {
      resolve,
      allowsPrivate: false,
    }).catch((error) => error);
    expect(refusal.code).toBe('ADDRESS_NOT_ALLOWED');
    expect(refusal.message).not.toContain('10.9');
  });

  test('only global unicast addresses are public', () => {
    const v4 =
      '0.0.0.0 10.0.0.1 100.64.0.1 127.9.9.9 169.254.0.1 172.31.0.1 192.0.0.1 192.168.0.1 198.18.0.1 224.0.0.1 255.255.255.255'.split(
        ' ',
      );
    const v6 =
      ':: ::1 ::7f00:1 ::ffff:0:a00:1 fe80::1 fe80::1%eth0 fec0::1 fd00::1 ff02::1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 nonsense'.split(
        ' ',
      );
    expect([...v4, ...v4.map((each) => `::ffff:${each}`), ...v6].filter(isPublicAddress)).toEqual(
      [],
    );
    expect(['1.2.3.4', '172.32.0.1', '::ffff:1.2.3.4', '2a01::1'].every(isPublicAddress)).toBe(
      true,
    );
  });
});

test('URLs are read as people write them, and others are refused', async () => {
  const read = async (...urls) =>
    (await findTargets(urls, { resolve: toLoopback, allowsPrivate: true })).map(({ url }) => url);
  expect(await read('\ufeffWSS://A.example:26201/\r', 'a.example:26201', '[::1]:8081')).toEqual([
    'wss://a.example:26201',
    'wss://[::1]:8081',
  ]);
  for (const url of [
    '',
    'a.example',
    'https://a.example',
    'ws+unix:/a.sock',
    'wss://a:70000',
    'wss://a:0',
    'wss://me:hunter2@a',
  ])
    await expect(read(url)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENTS',
      message: expect.not.stringContaining('hunter2'),
    });
});
