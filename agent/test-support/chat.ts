import { readFileSync } from 'node:fs';
import { afterAll } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { MODEL_VARIABLES } from '../../models/index.js';
import { startScriptedModel } from '../../models/test-support/scripted-model.js';
import { NETWORKS } from '../../plugins/evm/chain/networks.js';
import { startAnvil } from '../../test/anvil.js';
import { BIN, tempFolder } from '../../test/cli.js';
import { startLoopback } from '../../test/loopback.js';
import { start, until } from '../../test/serve.js';

const SERVICES = ['INFURA', 'ETHERSCAN', 'BLOCKSCOUT', 'COINGECKO', 'CHAINGPT', 'ONLEDGER'];

const running = [];
afterAll(() => Promise.all(running.map((thing) => thing.close())));

async function closedAtTheEnd(starting) {
  const thing = await starting;
  running.push(thing);
  return thing;
}

/** Both are closed when the test file ends. */
export const startChain = (options) => closedAtTheEnd(startAnvil(options));
export const startModel = (provider, script) =>
  closedAtTheEnd(startScriptedModel(provider, script));

/** Blanks the developer's own keys, and sends every outside service to `url`. */
export function offlineEnv(url) {
  const keys = [...SERVICES, 'COINGECKO_PRO'].map((name) => `${name}_API_KEY`);
  return Object.fromEntries([
    ...[...keys, ...Object.values(MODEL_VARIABLES).flat()].map((name) => [name, '']),
    ...[...SERVICES, 'ANTHROPIC', 'GEMINI', 'XAHAU', 'XAHAU_TESTNET'].map((name) => [
      `EVERNODE_MCP_${name}_URL`,
      `${url}/${name.toLowerCase()}`,
    ]),
    ['EVERNODE_MCP_SLITHER', 'off'],
    ...NETWORKS.map(({ chainId }) => [`EVERNODE_MCP_RPC_${chainId}`, `${url}/rpc/${chainId}`]),
  ]);
}

const notFound = (_, response) => response.writeHead(404).end();

/**
 * The built `evernode-mcp chat` on a free loopback port, with a data folder of its own.
 * `chains` is {chain id: anvil}; without it, one anvil is started as 31337. `model` comes from
 * `startModel`; without it, the interpreter answers. Every other service goes to `outside`, a
 * `startLoopback` handler, under a path such as /coingecko, /onledger or /rpc/1.
 */
export async function startChat({ chains, model, outside = notFound, env, args = [], cwd } = {}) {
  chains ??= { 31337: await startChain() };
  const stub = await closedAtTheEnd(startLoopback(outside));
  const dataDir = tempFolder();
  const rpcs = Object.entries(chains).map(([id, { url }]) => [`EVERNODE_MCP_RPC_${id}`, url]);
  const server = start(process.execPath, [BIN, 'chat', '--port', '0', ...args], {
    cwd: cwd ?? dataDir,
    env: {
      ...offlineEnv(stub.url),
      ...Object.fromEntries(rpcs),
      EVERNODE_MCP_DATA_DIR: dataDir,
      ...model?.env,
      ...env,
    },
  });
  const url = await until(() => {
    if (server.child.exitCode !== null) throw new Error(server.stderr());
    return /^listening on (\S+)\n/m.exec(server.stderr())?.[1];
  }, 90_000);
  return { ...server, url, dataDir, chains, anvil: chains[31337], outside: stub };
}

export const SHOP_PLUGIN = packagePath('agent/test-support/shop-plugin.js');
export const NOTICE = readFileSync(packagePath('agent/fixtures/Notice.sol'), 'utf8');
