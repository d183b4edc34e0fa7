import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { tempFolder } from '../../../test/cli.js';
import { ALICE, chain, connectEvm, fixture } from '../test-support/evm.js';

let anvil, oldChain, evm;
const request = (source, more) => [
  'deploySC',
  { fileName: 'Test.sol', source, networkName: 'anvil', userAddress: ALICE, ...more },
];

beforeAll(async () => {
  [anvil, oldChain] = await Promise.all([
    chain(),
    chain({ chainId: 1337, args: ['--hardfork', 'paris'] }),
  ]);
  evm = await connectEvm({
    EVERNODE_MCP_RPC_31337: anvil.url,
    EVERNODE_MCP_RPC_1337: oldChain.url,
  });
});

test("asks the node with ganache's chain id for its fork, since newer nodes use that id too", async () => {
  const { url } = await chain({ chainId: 1337 });
  const client = await connectEvm({ EVERNODE_MCP_RPC_1337: url });
  const { compiler } = await client.call(...request('contract A {}', { networkName: 'ganache' }));
  expect(compiler.evmVersion).toBe('cancun');
});

test('passes over interfaces, libraries and abstract contracts, and keeps warnings', async () => {
  const source =
    '\uFEFFinterface A {}\r\nlibrary B {}\r\nabstract contract C {}\r\ncontract D { function f() external pure { uint unused; } }';
  const { contractName, messages, compiler } = await evm.call(
    ...request(source, { fileName: 'C:\\work\\My.sol' }),
  );
  expect([contractName, compiler.evmVersion]).toEqual(['D', 'cancun']);
  expect(messages).toContainEqual({
    severity: 'warning',
    message: 'Unused local variable.',
    file: 'My.sol',
    line: 4,
    column: 43,
  });
});

test.each([
  ['contract A {} contract B {}', {}, /^AMBIGUOUS_CONTRACT: .*\nChoose one of: A, B\.$/],
  [
    'interface A {} contract B {}',
    { contractName: 'A' },
    /^INVALID_ARGUMENTS: .*A is an interface/,
  ],
  ['interface A {}', {}, /^INVALID_ARGUMENTS/],
  [
    'library L { function f() public {} } contract A { function g() external { L.f(); } }',
    {},
    /library L/,
  ],
  ['contract A {\n  uint n = "é" + m;\n}', {}, /^COMPILE_FAILED: .*\nTest\.sol:2:\d+: error/],
  ['pragma solidity 0.7.6; contract A {}', {}, /different compiler version[^]*change the pragma/],
  [
    'contract A { constructor(uint n) {} }',
    {},
    /^MISSING_ARGUMENTS: The constructor of A takes \(uint256 n\)/,
  ],
  [
    'contract A { constructor() { revert("closed"); } }',
    {},
    /^WOULD_REVERT: The deployment would fail: "closed"/,
  ],
  ['contract A {}', { valueEth: '1' }, /^WOULD_REVERT/],
  [
    `contract A { string public s; function f() external { s = "${'x'.repeat(30_000)}"; } }`,
    {},
    /^WOULD_REVERT.*size limit/,
  ],
  [
    'import "@openzeppelin/contracts/security/Pausable.sol";',
    {},
    /import @openzeppelin\/contracts\/utils\/Pausable/,
  ],
])('refuses source %#', async (source, more, error) => {
  expect(await evm.callForError(...request(source, more))).toMatch(error);
});

test('funds a payable constructor of the contract that is named', async () => {
  const source = 'contract A {} contract B { constructor(uint8 n) payable {} }';
  const { transaction, summary } = await evm.call(
    ...request(source, { contractName: 'b', valueEth: 0.5, constructorArgs: [7] }),
  );
  expect(summary).toMatch(/with constructor\(n: 7\) from .* sending 0\.5 ETH\.$/);
  const { contractAddress: address } = await anvil.send(transaction);
  expect((await evm.call('getBalance', { address, networkName: 'anvil' })).balance).toBe('0.5');
});

test('code that is too deep for the stack is built through the IR, and can be registered', async () => {
  const names = Array.from({ length: 17 }, (_, n) => `a${n}`);
  const source = `contract A { function f(uint ${names.join(', uint ')}) public pure returns (uint) { return ${names.join('+')}; } }`;
  const { compiler, transaction } = await evm.call(...request(source));
  expect(compiler.viaIR).toBe(true);
  const { transactionHash: hash } = await anvil.send(transaction);
  expect(
    (await evm.call('registerDeployment', { hash, networkName: 'anvil' })).contract.verified,
  ).toBe(true);
});

test('takes the versioned imports that Remix writes', async () => {
  const source =
    'import "@openzeppelin/contracts@5.0.2/access/Ownable.sol"; contract A is Ownable(msg.sender) {}';
  expect((await evm.call(...request(source))).abi).toContainEqual(
    expect.objectContaining({ name: 'owner' }),
  );
});

test('reads no file of the host', async () => {
  const file = path.join(tempFolder({ 'Secret.sol': 'contract Secret {}' }), 'Secret.sol');
  const climb = `@openzeppelin/contracts/${'../'.repeat(20)}${file.slice(1)}`;
  for (const name of [
    file,
    climb,
    './plugins/evm/fixtures/Gold.sol',
    '@openzeppelin/contracts/package.json',
  ]) {
    expect(await evm.callForError(...request(`import "${name}"; contract A {}`))).toMatch(
      /only @openzeppelin\/contracts/,
    );
  }
});

test('builds for the hard fork that the chain runs', async () => {
  const gold = request(fixture('Gold.sol'), {
    networkName: 'ganache',
    constructorArgs: '["Gold", 1]',
  });
  expect((await oldChain.send((await evm.call(...gold)).transaction)).status).toBe('0x1');

  const shanghai = await chain({ args: ['--hardfork', 'shanghai'] });
  const other = await connectEvm({ EVERNODE_MCP_RPC_31337: shanghai.url });
  expect((await other.call(...request('contract A {}'))).compiler.evmVersion).toBe('shanghai');
  const nft =
    'import "@openzeppelin/contracts/token/ERC721/ERC721.sol"; contract A is ERC721("", "") {}';
  expect(await other.callForError(...request(nft))).toMatch(
    /needs Cancun, and this chain runs shanghai/,
  );
});

test('compileContract lists what a form needs', async () => {
  expect(
    await evm.call('compileContract', {
      source: 'interface I {} contract A { constructor(address to) payable {} }',
    }),
  ).toMatchObject({
    suggested: 'A',
    contracts: [
      { contractName: 'A', payable: true, constructorInputs: [{ name: 'to', type: 'address' }] },
    ],
  });
});
