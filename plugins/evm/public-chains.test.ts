import { beforeAll, describe, expect, test } from '@jest/globals';
import { pad } from 'viem';
import { UNIVERSAL_RESOLVER } from './chain/ens.js';
import { ARBITRUM_NODE_INTERFACE, OP_GAS_PRICE_ORACLE } from './chain/fees.js';
import { compile } from './compiler/compile.js';
import {
  ALICE,
  BOB,
  chain,
  connectEvm,
  fixture,
  reply,
  service,
  STRANGER,
} from './test-support/evm.js';

// Each public chain is played by an anvil with its chain id, and each service by a loopback server.

const KEY = 'secret-key1';
const CHAIN_IDS = [1, 10, 137, 8453, 42161];
const nodes = {};
let evm, answer, outside;

const transfer = (networkName, to = BOB) =>
  evm.call('prepareTransaction', { address: ALICE, to, amount: '1', networkName });

beforeAll(async () => {
  outside = await service((...exchange) => answer(...exchange));
  const args = ['--base-fee', '1000', '--disable-min-priority-fee'];
  await Promise.all(
    CHAIN_IDS.map(async (chainId) => (nodes[chainId] = await chain({ chainId, args }))),
  );
  const { builds } = await compile({ source: fixture('Predeploys.sol'), evmVersion: 'cancun' });
  const [oracle, nodeInterface, resolver] = builds.map(({ runtimeCode }) => runtimeCode);
  await nodes[8453].rpc('anvil_setCode', [OP_GAS_PRICE_ORACLE, oracle]);
  await nodes[42161].rpc('anvil_setCode', [ARBITRUM_NODE_INTERFACE, nodeInterface]);
  await nodes[1].rpc('anvil_setCode', [UNIVERSAL_RESOLVER, resolver]);
  evm = await connectEvm(
    {
      ...Object.fromEntries(CHAIN_IDS.map((id) => [`EVERNODE_MCP_RPC_${id}`, nodes[id].url])),
      EVERNODE_MCP_RPC_56: nodes[1].url,
      EVERNODE_MCP_BLOCKSCOUT_URL: outside.url,
    },
    { useWorkers: false },
  );
});

describe('fees', () => {
  test('a tiny base fee is shown in full, with the EIP-1559 fields', async () => {
    const fees = await evm.call('getGasPrice', { networkName: 'base' });
    expect(fees).toMatchObject({ baseFeeGwei: '0.000001', transferL1Fee: '0.000000000000007777' });
    expect(Number(fees.maxFeeGwei)).toBeCloseTo(0.000002 + Number(fees.maxPriorityFeeGwei), 9);
  });

  test("Base's L1 fee comes on top of the gas, and Arbitrum's is inside it", async () => {
    const priceOn = async (networkName) =>
      BigInt((await evm.call('getGasPrice', { networkName })).gasPriceWei);
    expect((await transfer('base')).fee).toMatchObject({
      l1Wei: '7777',
      wei: String(21_000n * (await priceOn('base')) + 7777n),
    });
    const price = await priceOn('arbitrum');
    expect((await transfer('arbitrum')).fee).toMatchObject({
      l1Wei: String(1000n * price),
      wei: String(21_000n * price),
    });
  });

  test('an L1 fee that cannot be read is said to be unknown', async () => {
    expect((await transfer('optimism')).warnings).toMatchObject([{ code: 'L1_FEE_UNKNOWN' }]);
  });

  test('a deployment on Polygon is costed in POL', async () => {
    const request = {
      fileName: 'A.sol',
      source: 'contract A {}',
      networkName: 'polygon',
      userAddress: ALICE,
    };
    expect(await evm.call('deploySC', request)).toMatchObject({ symbol: 'POL', chainId: 137 });
  });
});

describe('ENS', () => {
  test("a name gives its record for the chain, or else Ethereum's", async () => {
    expect((await transfer('ethereum', 'Bob.eth')).transaction.to).toBe(BOB);
    expect((await transfer('polygon', 'bob.eth')).transaction.to).toBe(BOB);
    expect((await transfer('base', 'bob.eth')).transaction.to.toLowerCase()).toBe(
      pad('0xba5e', { size: 20 }),
    );
    await expect(transfer('ethereum', 'nobody.eth')).rejects.toThrow(/^NOT_FOUND/);
  });

  test('an address gives its primary name, if it has one', async () => {
    expect((await evm.call('resolveName', { name: BOB })).name).toBe('bob.eth');
    expect((await evm.call('resolveName', { name: ALICE })).name).toBeUndefined();
  });
});

describe("a stranger's contract", () => {
  const IMPLEMENTATION_SLOT = '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc';
  const RETURNS_42 = '0x602a5f5260205ff3';
  const abi = [
    {
      type: 'function',
      name: 'answer',
      inputs: [],
      outputs: [{ type: 'uint256' }],
      stateMutability: 'view',
    },
  ];
  const read = (contractAddress) => [
    'prepareContractInteraction',
    { networkName: 'polygon', contractAddress, functionName: 'answer' },
  ];

  test('is called by its verified ABI, behind a proxy too', async () => {
    const [proxy, unverified, unlucky] = ['0x91', '0x92', '0x93'].map((id) =>
      pad(id, { size: 20 }),
    );
    for (const address of [STRANGER, proxy, unverified, unlucky])
      await nodes[137].rpc('anvil_setCode', [address, RETURNS_42]);
    await nodes[137].rpc('anvil_setStorageAt', [proxy, IMPLEMENTATION_SLOT, pad(STRANGER)]);
    answer = ({ url }) =>
      url.searchParams.get('address') === STRANGER
        ? { status: '1', message: 'OK', result: JSON.stringify(abi) }
        : { status: '0', message: 'NOTOK', result: 'Contract source code not verified' };

    for (const address of [STRANGER, proxy])
      expect((await evm.call(...read(address))).outputs[0].value).toBe('42');
    expect(await evm.callForError(...read(unverified))).toMatch(/^NOT_FOUND/);
    answer = reply(429, {});
    expect(await evm.callForError(...read(unlucky))).toMatch(/^RATE_LIMITED/);
  });

  const BEACON = pad('0xbeac', { size: 20 });
  test.each([
    ['ZeppelinOS', '0x7050c9e0f4ca769c69bd3a8ef740bc37934f8e2c036e5a723fd8ee048ed3f8c3', STRANGER],
    ['EIP-1822', '0xc5f16f0fcc639fa48a6947836d9850f504798523bf8c9a3a87d5876cf622bcf7', STRANGER],
    ['a beacon', '0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50', BEACON],
    ['a clone', undefined, STRANGER],
  ])('is followed behind %s', async (_, slot, target) => {
    const proxy = pad(slot?.slice(0, 10) ?? '0xc10e', { size: 20 });
    const clone = `0x363d3d373d3d3d363d73${target.slice(2)}5af43d82803e903d91602b57fd5bf3`;
    await nodes[137].rpc('anvil_setCode', [STRANGER, RETURNS_42]);
    await nodes[137].rpc('anvil_setCode', [BEACON, `0x73${STRANGER.slice(2)}60005260206000f3`]);
    await nodes[137].rpc('anvil_setCode', [proxy, slot ? RETURNS_42 : clone]);
    if (slot) await nodes[137].rpc('anvil_setStorageAt', [proxy, slot, pad(target)]);
    answer = ({ url }) =>
      url.searchParams.get('address') === STRANGER
        ? { status: '1', message: 'OK', result: JSON.stringify(abi) }
        : { status: '0', message: 'NOTOK', result: 'Contract source code not verified' };
    expect((await evm.call(...read(proxy))).outputs[0].value).toBe('42');
  });
});

describe('the node', () => {
  const balance = (networkName) => ['getBalance', { address: ALICE, networkName }];

  test('is refused if it serves another chain', async () => {
    expect(await evm.callForError(...balance('bsc'))).toMatch(
      /^WRONG_CHAIN: .*id 56\) serves chain id 1\.\n.*RPC_56/,
    );
  });

  test.each([
    ['eth_getBalance', 'getBalance', { address: ALICE }],
    ['eth_gasPrice', 'getGasPrice', {}],
    ['eth_estimateGas', 'prepareTransaction', { address: ALICE, to: BOB, amount: '1' }],
    ['eth_getCode', 'describeContracts', { contractAddress: BOB }],
    ['eth_getTransactionReceipt', 'getTransactionStatus', { hash: pad('0x01') }],
  ])('is not believed when its answer to %s is none', async (broken, tool, args) => {
    const env = { EVERNODE_MCP_RPC_8453: outside.url };
    const client = await connectEvm(env, { useWorkers: false });
    for (const result of ['', ' ', [], {}, false, true, '12', -1, 1.5, '0xzz']) {
      answer = async ({ body }) => {
        const { method, params } = JSON.parse(body);
        return { result: method === broken ? result : await nodes[8453].rpc(method, params) };
      };
      expect(await client.callForError(tool, { ...args, networkName: 'base' })).toMatch(
        new RegExp(`^SERVICE_FAILED: .*unusable answer to ${broken}`),
      );
    }
  });

  test('gives no outcome for a receipt from before receipts had one', async () => {
    const sent = { from: ALICE, to: BOB, gasPrice: '0xffffffff' };
    const { transactionHash: hash } = await nodes[8453].send(sent);
    answer = async ({ body }) => {
      const { method, params } = JSON.parse(body);
      const result = await nodes[8453].rpc(method, params);
      return { result: result.status ? { ...result, status: undefined } : result };
    };
    const client = await connectEvm({ EVERNODE_MCP_RPC_8453: outside.url }, { useWorkers: false });
    const details = await client.call('getTransactionDetails', { hash, networkName: 'base' });
    expect(details).toMatchObject({ status: 'unknown', gasUsed: '21000' });
  });

  describe.each([
    [
      'Infura',
      () => ({
        EVERNODE_MCP_RPC_8453: '',
        INFURA_API_KEY: KEY,
        EVERNODE_MCP_INFURA_URL: `${outside.url}/{host}/v3`,
      }),
    ],
    [
      'a URL with a key',
      () => ({ EVERNODE_MCP_RPC_8453: `${outside.url}/base-mainnet/v3/${KEY}` }),
    ],
  ])('at %s', (_, envOf) => {
    const start = async () => {
      const logs = [];
      const options = { logLevel: 'debug', writeLog: (lines) => logs.push(lines) };
      return { logs, client: await connectEvm(envOf(), options) };
    };

    test('prepares with the key, and shows it nowhere', async () => {
      answer = async ({ body }) => {
        const { method, params } = JSON.parse(body);
        return { result: await nodes[8453].rpc(method, params) };
      };
      const { client } = await start();
      const prepared = await client.call('prepareTransaction', {
        address: ALICE,
        to: BOB,
        amount: '1',
        networkName: 'base',
      });
      expect(outside.requests.at(-1).url.pathname).toBe(`/base-mainnet/v3/${KEY}`);
      expect(prepared.networkName).toBe('base-mainnet');
      expect(JSON.stringify([prepared, await client.call('listNetworks')])).not.toContain(KEY);
    });

    test.each([
      [
        /^SERVICE_FAILED: .*HTTP 401: bad key \[redacted\]/,
        reply(401, { error: { code: -32002, message: `bad key ${KEY}` } }),
      ],
      [/^SERVICE_FAILED: .*HTTP 402.*\n.*quota/, reply(402, {})],
      [/^RATE_LIMITED: .*\nWait 7 s/, reply(429, {}, { 'retry-after': '7' })],
      [/^RATE_LIMITED/, () => ({ error: { code: -32005, message: 'request rate exceeded' } })],
      [/not JSON-RPC/, (_, response) => response.end()],
      [/^HTTP_UNREACHABLE: The base-mainnet node/, (_, response) => response.destroy()],
    ])('fails with %s, and no key', async (expected, handle) => {
      answer = handle;
      const { client, logs } = await start();
      const error = await client.callForError(...balance('base'));
      await client.close();
      expect(error).toMatch(expected);
      expect(error + logs.join('')).not.toContain(KEY);
    });
  });
});
