import { beforeAll, describe, expect, test } from '@jest/globals';
import { getAddress, maxUint256 } from 'viem';
import {
  ALICE,
  BOB,
  chain,
  connectEvm,
  deploy,
  fixture,
  service,
  STRANGER,
  ZERO,
} from './test-support/evm.js';

const networkName = 'anvil';
const SUPPLY = '1000000000000000000000001';
let anvil, evm, gold, jar;

const weiOf = async (address) =>
  BigInt((await evm.call('getBalance', { address, networkName })).wei);
const history = async (address, more) =>
  (await evm.call('getTransactions', { address, networkName, ...more })).transactions;
const interaction = (contractAddress, functionName, args, more) => [
  'prepareContractInteraction',
  {
    networkName,
    contractAddress,
    functionName,
    functionArgs: JSON.stringify(args),
    userAddress: ALICE,
    ...more,
  },
];
const codes = ({ warnings }) => warnings.map(({ code }) => code);

beforeAll(async () => {
  anvil = await chain();
  evm = await connectEvm({ EVERNODE_MCP_RPC_31337: anvil.url });
  // The supply is a bare JSON number, far past what a double holds.
  const token = await deploy(evm, anvil, {
    source: fixture('Gold.sol'),
    constructorArgs: `["Gold 1", ${SUPPLY}]`,
  });
  await evm.call('registerDeployment', { hash: token.transactionHash, networkName });
  gold = getAddress(token.contractAddress);
  jar = getAddress((await deploy(evm, anvil, { source: fixture('Jar.sol') })).contractAddress);
});

describe('a transfer', () => {
  const transfer = (more) => [
    'prepareTransaction',
    { address: ALICE, to: STRANGER, amount: '1', networkName, ...more },
  ];

  test('moves the exact amount, costs no more than said, and enters the history', async () => {
    const amount = '1.000000000000000001';
    const prepared = await evm.call(...transfer({ amount, to: STRANGER.toLowerCase() }));
    expect(prepared.summary).toBe(`Send ${amount} ETH to ${STRANGER} from ${ALICE} on anvil.`);
    expect(prepared).toMatchObject({
      gasEstimate: '21000',
      warnings: [],
      transaction: { chainId: '0x7a69' },
    });

    const { transactionHash: hash } = await anvil.send(prepared.transaction);
    expect(await weiOf(STRANGER)).toBe(10n ** 18n + 1n);
    expect(await history(STRANGER)).toMatchObject([
      { hash, from: ALICE, value: amount, status: 'success' },
    ]);
    const details = await evm.call('getTransactionDetails', { hash, networkName });
    expect(details).toMatchObject({
      to: STRANGER,
      value: amount,
      gasUsed: '21000',
      confirmations: 1,
    });
    expect(BigInt(details.feeWei)).toBeLessThanOrEqual(BigInt(prepared.fee.maxWei));
  });

  test.each([
    [{ amount: '999999' }, /^INSUFFICIENT_FUNDS: .* does not cover 999999 ETH/],
    [{ address: BOB, amount: '10000' }, /^INSUFFICIENT_FUNDS: .* and a fee of about 0\.0000/],
    [{ amount: '-1' }, /^INVALID_ARGUMENTS: .* is negative/],
    [{ amount: '0.0000000000000000001' }, /more than 18 decimals/],
    [{ amount: 0.1 + 0.2 }, /may have lost digits/],
    [{ to: STRANGER.replace('aA', 'Aa') }, /fails its checksum/],
    [{ networkName: 'testnet' }, /^AMBIGUOUS_NETWORK: Which network/],
  ])('is refused with %j', async (more, error) => {
    expect(await evm.callForError(...transfer(more))).toMatch(error);
  });

  test('is refused if the recipient would reject it', async () => {
    expect(await evm.callForError(...transfer({ to: gold }))).toMatch(
      /^WOULD_REVERT.*does not accept the payment/,
    );
  });

  test('to the zero address carries a warning', async () => {
    expect(codes(await evm.call(...transfer({ to: ZERO })))).toEqual(['ZERO_ADDRESS']);
  });
});

describe('an OpenZeppelin ERC-20', () => {
  test('is listed, described, and in the resource', async () => {
    const { contracts } = await evm.call('listDeployedContracts', {
      userAddress: ALICE,
      networkName: 31337,
    });
    expect(contracts).toMatchObject([
      { contractName: 'Gold', contractAddress: gold, verified: true },
    ]);
    expect((await evm.call('listDeployedContracts', { userAddress: BOB })).count).toBe(0);

    const { contract } = await evm.call('describeContracts', { contractName: 'gold' });
    expect(contract.functions).toContainEqual(
      expect.objectContaining({
        signature: 'transfer(address,uint256)',
        stateMutability: 'nonpayable',
      }),
    );

    const { resources } = await evm.client.listResources();
    const { uri } = resources.find(({ name }) => name === 'deployedContracts');
    expect(JSON.parse((await evm.client.readResource({ uri })).contents[0].text)).toMatchObject({
      schemaVersion: 1,
      count: 1,
      records: [{ contractAddress: gold, constructorArgs: ['Gold 1', SUPPLY] }],
    });
  });

  test('is read and written by name', async () => {
    const byName = { contractName: 'Gold' };
    expect(await evm.call(...interaction(undefined, 'totalSupply', [], byName))).toMatchObject({
      type: 'contractRead',
      outputs: [{ type: 'uint256', value: SUPPLY }],
    });

    const write = await evm.call(...interaction(undefined, 'transfer', [BOB, 5], byName));
    expect(write.summary).toContain(`Send 0.000000000000000005 GLD (token ${gold}) to ${BOB}`);
    const { transactionHash: hash } = await anvil.send(write.transaction);
    expect((await evm.call(...interaction(gold, 'balanceOf', [BOB]))).outputs[0].value).toBe('5');
    expect(await evm.call('getTransactionDetails', { hash, networkName })).toMatchObject({
      call: { signature: 'transfer(address,uint256)', args: [{ value: BOB }, { value: '5' }] },
      logs: [
        { event: { name: 'Transfer', args: [{ value: ALICE }, { value: BOB }, { value: '5' }] } },
      ],
    });
    expect(await history(gold)).toMatchObject([{ hash, to: gold }, { contractAddress: gold }]);
  });

  test('is sent and counted in whole tokens', async () => {
    const transfer = {
      address: ALICE,
      to: STRANGER,
      token: 'Gold',
      amount: '12.5 gld',
      networkName,
    };
    await anvil.send((await evm.call('prepareTokenTransfer', transfer)).transaction);
    expect(
      await evm.call('getTokenBalance', { address: STRANGER, token: gold, networkName }),
    ).toMatchObject({
      balance: '12.5',
      token: { symbol: 'GLD', decimals: 18 },
    });
    expect(await history(STRANGER, { kind: 'token' })).toMatchObject([
      { value: '12.5', symbol: 'GLD', token: gold },
    ]);

    const refusal = (more) => evm.callForError('prepareTokenTransfer', { ...transfer, ...more });
    expect(await refusal({ address: BOB })).toMatch(/^INSUFFICIENT_FUNDS/);
    expect(await refusal({ token: 'USDC' })).toMatch(/What is the address of the token/);
    expect(await refusal({ token: BOB })).toMatch(/^INVALID_ARGUMENTS/);
    expect(await refusal({ token: jar, amount: '1' })).toMatch(/the token returns false/);
  });

  test('warns of an unlimited approval, and of no other', async () => {
    const approve = (amount) => evm.call(...interaction(gold, 'approve', [BOB, String(amount)]));
    expect(codes(await approve(maxUint256))).toEqual(['UNLIMITED_APPROVAL']);
    expect(codes(await approve(2n ** 96n - 1n))).toEqual(['UNLIMITED_APPROVAL']);
    const large = await approve(10n ** 29n);
    expect([codes(large), large.summary]).toEqual([
      [],
      expect.stringContaining('spend 100000000000 '),
    ]);
  });

  test('can be called from another server, by a supplied ABI', async () => {
    const other = await connectEvm({ EVERNODE_MCP_RPC_31337: anvil.url });
    expect(await other.callForError(...interaction(gold, 'name', []))).toMatch(/^NOT_FOUND/);
    const abi = 'function name() view returns (string)';
    expect((await other.call(...interaction(gold, 'name', [], { abi }))).summary).toBe(
      'name() returned ("Gold 1").',
    );
  });
});

describe('a contract that was deployed but never registered', () => {
  test('shows every function, not the first ten', async () => {
    const { contract } = await evm.call('describeContracts', { contractAddress: jar, networkName });
    expect(contract).toMatchObject({ contractName: 'Jar', abiSource: 'prepared' });
    expect(contract.functions).toHaveLength(11);
  });

  test('is paid exactly the amount asked, given to the wallet in hexadecimal', async () => {
    const { transaction } = await evm.call(...interaction(jar, 'deposit', [], { valueEth: '1' }));
    expect(transaction.value).toBe('0xde0b6b3a7640000');
    const { transactionHash: hash } = await anvil.send(transaction);
    expect(await weiOf(jar)).toBe(10n ** 18n);
    expect(await history(ALICE, { limit: 1 })).toMatchObject([{ hash, to: jar, value: '1' }]);
  });

  test('pays an account, whose history is then the internal transfer', async () => {
    const payee = getAddress(`0x${'ab'.repeat(20)}`);
    await anvil.send(
      (await evm.call(...interaction(jar, 'deposit', [], { valueEth: '7e-18' }))).transaction,
    );
    await anvil.send((await evm.call(...interaction(jar, 'pay', [payee, 7]))).transaction);
    expect(await evm.call('getTransactions', { address: payee, networkName })).toMatchObject({
      kind: 'internal',
      transactions: [{ from: jar, to: payee, valueWei: '7' }],
    });
  });

  test.each([
    ['pay', [BOB, 1], { userAddress: BOB }, `would fail: NotOwner(caller: ${BOB})`],
    ['pay', [BOB, '1e30'], {}, 'would fail: "jar is short"'],
    ['pay', [BOB, 1], { userAddress: '' }, 'MISSING_SENDER'],
    ['pay', [BOB, 1], { valueEth: '1' }, 'WOULD_REVERT'],
    ['pay', [BOB], {}, 'MISSING_ARGUMENTS: pay takes (address to, uint256 amount)'],
    ['divide', [1, 0], {}, 'division by zero'],
    ['size', ['0x00'], {}, 'AMBIGUOUS_FUNCTION'],
    ['steal', [], {}, 'NOT_FOUND'],
    ['deposit', [], { contractAddress: BOB }, 'There is no contract at'],
  ])('refuses %s(%j) with %j', async (name, args, more, error) => {
    expect(await evm.callForError(...interaction(jar, name, args, more))).toContain(error);
  });

  test('takes an overload by signature, and a struct by field names', async () => {
    const first = async (...call) =>
      (await evm.call(...interaction(jar, ...call))).outputs[0].value;
    expect(await first('size(bytes data)', ['0x00'])).toBe('1');
    expect(await first('echo', [{ marks: [1, 2], text: '7' }])).toEqual({
      text: '7',
      marks: ['1', '2'],
    });
  });

  test('is simulated from a stand-in when no sender is given, and says so', async () => {
    const prepared = await evm.call(
      ...interaction(jar, 'deposit', [], { valueEth: '2', userAddress: null }),
    );
    expect(codes(prepared)).toEqual(['NO_SENDER']);
    expect(prepared.transaction.from).toBeUndefined();
  });

  test('cannot make the server fetch a URL', async () => {
    const gateway = await service(() => ({ data: '0x' }));
    expect(await evm.callForError(...interaction(jar, 'lookUp', [gateway.url]))).toMatch(
      /off-chain lookup/,
    );
    expect(gateway.requests).toEqual([]);
  });

  test('explains a transaction that failed on chain', async () => {
    const { transaction } = await evm.call(...interaction(jar, 'pay', [BOB, 0]));
    const { transactionHash: hash } = await anvil.send({ ...transaction, from: BOB });
    expect(await evm.call('getTransactionDetails', { hash, networkName })).toMatchObject({
      status: 'failed',
      revertReason: `NotOwner(caller: ${BOB})`,
    });
    expect(await history(BOB, { limit: 1 })).toMatchObject([{ hash, status: 'failed' }]);
  });
});

test('a pending transaction is followed until another replaces it', async () => {
  const slow = await chain({ args: ['--no-mining'] });
  const client = await connectEvm({ EVERNODE_MCP_RPC_31337: slow.url });
  const send = (price) =>
    slow.rpc('eth_sendTransaction', [{ from: ALICE, to: BOB, nonce: '0x0', gasPrice: price }]);
  const statusOf = async (hash, more) =>
    (await client.call('getTransactionStatus', { hash, networkName, ...more })).status;

  const first = await send('0x100000000');
  const pending = await client.call('getTransactionStatus', { hash: first, networkName });
  expect(pending.status).toBe('pending');
  expect(await client.callForError('registerDeployment', { hash: first, networkName })).toMatch(
    /^NOT_MINED/,
  );
  const second = await send('0x200000000');
  await slow.rpc('evm_mine');
  expect(await statusOf(first)).toBe('unknown');
  const asked = { hash: first, networkName, from: ALICE, nonce: 0 };
  for (const blocks of [0, 1, 1, 3, 15]) {
    await slow.rpc('anvil_mine', [blocks]);
    expect(await client.call('getTransactionStatus', asked)).toMatchObject({
      status: 'replaced',
      replacedBy: { hash: second, callDigest: pending.callDigest },
    });
  }
  expect(await statusOf(second, { from: ALICE, nonce: 0 })).toBe('success');
});
