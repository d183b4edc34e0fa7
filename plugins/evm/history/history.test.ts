import { beforeAll, describe, expect, test } from '@jest/globals';
import { ALICE, BOB, chain, connectEvm, reply, service, STRANGER } from '../test-support/evm.js';

const KEY = 'etherscan-key';
const hash = `0x${'12'.repeat(32)}`;
const row = {
  hash,
  blockNumber: '400000000',
  timeStamp: '1700000000',
  from: BOB.toLowerCase(),
  to: ALICE.toLowerCase(),
  value: '1',
  isError: '0',
  contractAddress: '',
};
const ok = (...result) => ({ status: '1', message: 'OK', result });
const notOk = (result) => () => ({ status: '0', message: 'NOTOK', result });
const EMPTY = { status: '0', message: 'No transactions found', result: [] };
const request = (more) => ['getTransactions', { address: ALICE, networkName: 'arbitrum', ...more }];

let answer, explorer;
beforeAll(async () => {
  explorer = await service((...exchange) => answer(...exchange));
});

function clientOf(handle, env) {
  answer = handle;
  const urls = {
    EVERNODE_MCP_ETHERSCAN_URL: `${explorer.url}/etherscan`,
    EVERNODE_MCP_BLOCKSCOUT_URL: `${explorer.url}/blockscout`,
  };
  return connectEvm({ ...urls, ...env });
}

describe.each([
  ['etherscan', { ETHERSCAN_API_KEY: KEY }],
  ['blockscout', { BLOCKSCOUT_API_KEY: KEY }],
])('%s', (source, env) => {
  test('is asked with no end block, once, and a small value is not rounded', async () => {
    const evm = await clientOf(() => ok(row), env);
    expect(await evm.call(...request())).toMatchObject({
      source,
      transactions: [
        {
          from: BOB,
          value: '0.000000000000000001',
          time: '2023-11-14T22:13:20.000Z',
          link: `https://arbiscan.io/tx/${hash}`,
        },
      ],
    });
    const { url } = explorer.requests.at(-1);
    expect(url.pathname).toBe(`/${source}`);
    expect(Object.fromEntries(url.searchParams)).toEqual({
      chainid: '42161',
      module: 'account',
      action: 'txlist',
      address: ALICE,
      page: '1',
      offset: '5',
      sort: 'desc',
      apikey: KEY,
    });

    const count = explorer.requests.length;
    await evm.call(...request());
    expect(explorer.requests).toHaveLength(count);
  });

  test.each([
    [[row], { kind: 'internal' }],
    [[], { kind: 'internal' }],
    [[], {}],
  ])('results so far are given, and said to be that: case %#', async (result, more) => {
    const soFar = { status: '2', message: 'Some have not yet been processed', result };
    const isInternal = ({ url }) => url.searchParams.get('action') === 'txlistinternal';
    const evm = await clientOf((asked) => (isInternal(asked) ? soFar : EMPTY), env);
    const { transactions, note } = await evm.call(...request(more));
    expect(transactions).toHaveLength(result.length);
    expect(note).toMatch(/incomplete.*not yet been processed/);
  });

  test('an empty history is no error', async () => {
    const evm = await clientOf(() => EMPTY, env);
    expect((await evm.call(...request())).transactions).toEqual([]);
  });

  test.each([
    [/^RATE_LIMITED/, notOk('Max rate limit reached')],
    [/^RATE_LIMITED/, notOk('Max calls per sec rate limit reached (3/sec)')],
    [/^RATE_LIMITED/, reply(429, { error: 'Too many requests', source: 'internal' })],
    [
      /^SERVICE_FAILED: .*Invalid API Key \[redacted\]\n.*_API_KEY/,
      notOk(`Invalid API Key ${KEY}`),
    ],
    [/^SERVICE_FAILED: .*Query Timeout/, notOk('Query Timeout occured')],
    [/^SERVICE_FAILED: .*HTTP 404: Network not found/, reply(404, { error: 'Network not found' })],
    [/^SERVICE_FAILED/, notOk([])],
    [/^SERVICE_FAILED/, () => ({ status: '2', message: 'Wait', result: null })],
    [/^SERVICE_FAILED/, (_, response) => response.end('<html>')],
    [/^SERVICE_FAILED: .*cannot be read/, () => ok({ hash: 'x' })],
  ])('a failure is %s, and is not cached', async (error, handle) => {
    const evm = await clientOf(handle, env);
    expect(await evm.callForError(...request())).toMatch(error);
    answer = () => ok(row);
    expect((await evm.call(...request())).transactions).toHaveLength(1);
  });
});

test("Blockscout answers for a chain that Etherscan's plan leaves out", async () => {
  const refuse = notOk('Free API access is not supported for this chain');
  const evm = await clientOf(({ url }) => (url.pathname === '/etherscan' ? refuse() : ok(row)), {
    ETHERSCAN_API_KEY: KEY,
  });
  expect((await evm.call(...request({ networkName: 'base' }))).source).toBe('blockscout');
  expect(explorer.requests.at(-1).url.href).not.toContain(KEY);
});

test('internal transactions stand in for none, and token rows use their decimals', async () => {
  const replies = {
    txlist: EMPTY,
    txlistinternal: ok({ ...row, hash: undefined, transactionHash: hash, isError: '1' }),
    tokentx: ok({
      ...row,
      value: '1500000',
      contractAddress: STRANGER,
      tokenSymbol: 'US\u202eDC',
      tokenDecimal: '6',
    }),
  };
  const evm = await clientOf(({ url }) => replies[url.searchParams.get('action')]);
  expect(await evm.call(...request())).toMatchObject({
    kind: 'internal',
    transactions: [{ hash, status: 'failed' }],
  });
  expect((await evm.call(...request({ kind: 'token' }))).transactions).toMatchObject([
    { value: '1.5', symbol: 'US DC', token: STRANGER },
  ]);
});

test('a chain with no keyless explorer names the key', async () => {
  const evm = await connectEvm({ EVERNODE_MCP_BLOCKSCOUT_URL: '' });
  expect(await evm.callForError(...request({ networkName: 'bsc' }))).toMatch(
    /^NO_EXPLORER.*\n.*ETHERSCAN_API_KEY/,
  );
});

test('a local node with no index has its blocks searched', async () => {
  const anvil = await chain({ chainId: 1337 });
  const plainNode = await service(async ({ body }) => {
    const { method, params } = JSON.parse(body);
    if (method.startsWith('ots_'))
      return {
        error: { code: -32700, message: `The method ${method} does not exist/is not available` },
      };
    return { result: await anvil.rpc(method, params) };
  });
  for (const value of ['0x1', '0x2']) await anvil.send({ from: BOB, to: ALICE, value });
  await anvil.send({ from: BOB, to: STRANGER });
  const evm = await connectEvm({ EVERNODE_MCP_RPC_1337: plainNode.url });
  expect((await evm.call(...request({ networkName: 'ganache' }))).transactions).toMatchObject([
    { valueWei: '2' },
    { valueWei: '1' },
  ]);
});
