import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { BIN, run, runCli, tempFolder } from '../../test/cli.js';
import { ALICE, connectEvm, reply, service } from './test-support/evm.js';

const OPTIONAL = Object.keys(
  JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).optionalDependencies,
);
const HOOK = pathToFileURL(packagePath('plugins/evm/test-support/hide-packages.js')).href;

const runWithout = (packages, args, env) =>
  run(process.execPath, ['--import', HOOK, BIN, ...args], {
    env: { HIDDEN_PACKAGES: packages.join(), EVERNODE_MCP_DATA_DIR: tempFolder(), ...env },
  });

test.each([
  ['the default plugins run', ['--smoke']],
  ["the plugin's tools are listed", ['--plugin', 'evm', 'call', 'ping']],
])('%s without importing an optional package', async (_, args) => {
  const { code, stderr } = await runWithout(OPTIONAL, args);
  expect(stderr).not.toContain('asked for');
  expect(code).toBe(0);
});

test.each([
  ['viem', 'showAddress', { address: ALICE }],
  ['ai', 'writeContract', { userMessage: 'A box' }],
])('a missing %s is named, with the command that installs it', async (name, tool, args) => {
  const { url } = await service(reply(500, {}));
  const model = { EVERNODE_MCP_OPENAI_URL: url, EVERNODE_MCP_MODEL: 'unused' };
  const { stdout, stderr } = await runWithout(
    [name],
    ['--plugin', 'evm', 'call', tool, JSON.stringify(args)],
    model,
  );
  expect(stdout + stderr).toMatch(new RegExp(`PACKAGE_MISSING[^]*npm install \\\\?"${name}@`));
});

test('the self-test passes', async () => {
  const { code, stdout } = await runCli(['--plugin', 'evm', '--smoke']);
  expect(stdout).toContain('ok   compileContract builds on OpenZeppelin');
  expect(code).toBe(0);
});

test('the tools keep their arguments, and say whether they write or call out', async () => {
  const { tools } = await (await connectEvm()).client.listTools();
  const describeTool = (wanted) => {
    const { inputSchema, annotations } = tools.find(({ name }) => name === wanted);
    const traits = [
      !annotations.readOnlyHint && 'writes',
      annotations.openWorldHint && 'calls out',
    ];
    return [(inputSchema.required ?? []).join(), ...traits.filter(Boolean)].join('; ');
  };
  const expected = {
    ping: '',
    showAddress: 'address',
    getBalance: 'address,networkName; calls out',
    getGasPrice: 'networkName; calls out',
    getTransactions: 'address,networkName; calls out',
    getTransactionDetails: 'hash,networkName; calls out',
    getPrice: 'crypto; calls out',
    prepareTransaction: 'address,to,amount,networkName; calls out',
    deploySC: 'fileName,source,networkName; writes; calls out',
    registerDeployment: 'hash,networkName; writes; calls out',
    listDeployedContracts: '',
    describeContracts: '; calls out',
    prepareContractInteraction: 'networkName,functionName; calls out',
    writeContract: 'userMessage; writes; calls out',
    scanVulnerabilitiesApi: 'source; writes; calls out',
  };
  expect(
    Object.fromEntries(Object.keys(expected).map((name) => [name, describeTool(name)])),
  ).toEqual(expected);
});
