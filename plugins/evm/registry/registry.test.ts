import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { getAddress } from 'viem';
import { runCli, tempFolder } from '../../../test/cli.js';
import { ALICE, BOB, chain, connectEvm, deploy, STRANGER } from '../test-support/evm.js';
import { readRegistry, saveRecord } from './registry.js';

const networkName = 'anvil';
const source = 'contract Box { uint public immutable n = block.number; }';
const oldRow = {
  id: 1,
  savedAt: '2025-01-01T00:00:00Z',
  userAddress: BOB,
  networkName: 'ethereum-sepolia',
  contractName: 'Old',
  abi: [{ type: 'function', name: 'f', inputs: [], stateMutability: 'view' }],
  contractAddress: STRANGER.toLowerCase(),
  deployTxHash: null,
};
let anvil, env;

const start = (options) => connectEvm(env, { useWorkers: false, ...options });
const registration = ({ transactionHash: hash }, more) => [
  'registerDeployment',
  { hash, networkName, ...more },
];
const registryIn = (dataDir) => path.join(dataDir, 'evm', 'contracts.json');

beforeAll(async () => {
  anvil = await chain();
  env = { EVERNODE_MCP_RPC_31337: anvil.url };
});

test('a deployment is recorded once, after a restart too, and not before it is asked for', async () => {
  const first = await start();
  const receipt = await deploy(first, anvil, { source });
  expect(existsSync(registryIn(first.dataDir))).toBe(false);

  const second = await start({ dataDir: first.dataDir });
  const { contract } = await second.call(...registration(receipt));
  expect(contract).toMatchObject({
    contractAddress: getAddress(receipt.contractAddress),
    userAddress: ALICE,
  });
  expect((await second.call(...registration(receipt))).contract).toEqual(contract);
  expect(JSON.parse(readFileSync(registryIn(first.dataDir), 'utf8'))).toMatchObject({
    version: 1,
    records: [{ contractName: 'Box' }],
  });
});

test('only the code that was compiled is recorded', async () => {
  const [evm, elsewhere] = [await start(), await start()];
  const receipt = await deploy(elsewhere, anvil, { source });
  const fileName = 'Test.sol';
  expect(await evm.callForError(...registration(receipt))).toMatch(/^NOT_DEPLOYED/);
  expect(
    await evm.callForError(...registration(receipt, { fileName, source: 'contract Box {}' })),
  ).toMatch(/^NOT_DEPLOYED/);
  expect(
    await evm.callForError(...registration(await anvil.send({ from: ALICE, to: BOB }))),
  ).toMatch(/is not a deployment/);
  expect(
    await evm.callForError(
      ...registration(await anvil.send({ from: ALICE, data: '0xfe', gas: '0x20000' })),
    ),
  ).toMatch(/failed/);
  expect(
    await evm.callForError(...registration({ transactionHash: `0x${'0'.repeat(64)}` })),
  ).toMatch(/^NOT_FOUND/);
  expect((await evm.call('listDeployedContracts')).count).toBe(0);
  expect((await evm.call(...registration(receipt, { fileName, source }))).contract.verified).toBe(
    true,
  );
});

test('two contracts with one name are a question, until one is gone from the chain', async () => {
  const evm = await start();
  const receipts = [await deploy(evm, anvil, { source }), await deploy(evm, anvil, { source })];
  for (const receipt of receipts) await evm.call(...registration(receipt));
  const read = [
    'prepareContractInteraction',
    { networkName, contractName: 'Box', functionName: 'n' },
  ];
  expect((await evm.call('describeContracts', { contractName: 'Box' })).candidates).toHaveLength(2);
  expect(await evm.callForError(...read)).toMatch(/^AMBIGUOUS_CONTRACT/);

  await anvil.rpc('anvil_setCode', [receipts[0].contractAddress, '0x00']);
  expect((await evm.call(...read)).contractAddress).toBe(getAddress(receipts[1].contractAddress));
});

test('an old .data/contracts.storage.json is imported, and left as it was', async () => {
  const text = `\uFEFF${JSON.stringify([
    { ...oldRow, bytecodeLength: 'n/a', constructorArgs: '' },
    { ...oldRow, contractAddress: null },
  ])}`;
  const cwd = tempFolder({ '.data/contracts.storage.json': text });
  const evm = await start();
  const [, args] = registration(await deploy(evm, anvil, { source }));
  const call = (...words) =>
    runCli(['--plugin', 'evm', 'call', ...words], {
      cwd,
      env: { ...env, EVERNODE_MCP_DATA_DIR: evm.dataDir },
    });

  expect(JSON.parse((await call('listDeployedContracts')).stdout)).toMatchObject({
    contracts: [{ contractName: 'Old', chainId: 11155111, verified: false }],
    notes: [expect.stringContaining('row 2 was not imported')],
  });
  await call('registerDeployment', JSON.stringify(args));
  expect(
    (await evm.call('describeContracts', { contractName: 'Old' })).contract.functions,
  ).toHaveLength(1);
  expect(readFileSync(path.join(cwd, '.data/contracts.storage.json'), 'utf8')).toBe(text);
});

test.each([
  ['{"version": 1, "records": [', 'REGISTRY_CORRUPT'],
  ['', 'REGISTRY_CORRUPT'],
  ['{"version": 1, "records": [{}]}', 'REGISTRY_CORRUPT'],
  ['{"version": 2}', 'INVALID_FILE'],
])('the file %j is reported as %s, and kept', async (text, code) => {
  const evm = await start({ dataDir: tempFolder({ 'evm/contracts.json': text }) });
  expect(await evm.callForError('listDeployedContracts')).toContain(
    `${code}: The contract registry ${registryIn(evm.dataDir)}`,
  );
  expect(await evm.callForError(...registration(await deploy(evm, anvil, { source })))).toContain(
    code,
  );
  expect(readFileSync(registryIn(evm.dataDir), 'utf8')).toBe(text);
});

test('no record is lost when other processes write at the same time', async () => {
  const evm = await start();
  const receipts = [await deploy(evm, anvil, { source }), await deploy(evm, anvil, { source })];
  const options = { env: { ...env, EVERNODE_MCP_DATA_DIR: evm.dataDir } };
  let isRunning = true;
  const processes = Promise.all(
    receipts.map((receipt) =>
      runCli(
        ['--plugin', 'evm', 'call', 'registerDeployment', JSON.stringify(registration(receipt)[1])],
        options,
      ),
    ),
  ).finally(() => (isRunning = false));

  const place = { config: { dataDir: evm.dataDir }, settings: { importRegistry: 'none.json' } };
  let count = 0;
  const save = () =>
    saveRecord(place, {
      id: `${++count}`,
      chainId: count,
      networkName,
      contractName: 'X',
      contractAddress: BOB,
      abi: [],
    });
  while (isRunning) {
    await Promise.all([save(), save()]);
    await new Promise((resume) => setTimeout(resume, 10));
  }
  expect(await processes).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(readRegistry(place).records).toHaveLength(count + 2);
});
