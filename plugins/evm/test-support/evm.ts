import { readFileSync } from 'node:fs';
import { afterAll } from '@jest/globals';
import { lazy, packagePath } from '../../../core/index.js';
import { startAnvil } from '../../../test/anvil.js';
import { tempFolder } from '../../../test/cli.js';
import { startLoopback } from '../../../test/loopback.js';
import { connect } from '../../../test/mcp.js';
import { NETWORKS } from '../chain/networks.js';

export const ALICE = '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266';
export const BOB = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8';
export const STRANGER = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
export const ZERO = `0x${'0'.repeat(40)}`;

export const fixture = (name) => readFileSync(packagePath('plugins/evm/fixtures', name), 'utf8');

const running = [];
afterAll(() => Promise.all(running.map((thing) => thing.close())));

export async function closedAtTheEnd(starting) {
  const thing = await starting;
  running.push(thing);
  return thing;
}

export const chain = (options) => closedAtTheEnd(startAnvil(options));
export const service = (handle) => closedAtTheEnd(startLoopback(handle));

/** Every URL that has a default, pointed at a server of ours that refuses. '' unsets one. */
const nothingOutside = lazy(async () => {
  const { url } = await service(reply(404, { error: 'the test set no URL for this service' }));
  const services = ['ETHERSCAN', 'BLOCKSCOUT', 'COINGECKO', 'CHAINGPT', 'INFURA'];
  const names = [
    ...[...services, 'ANTHROPIC', 'GEMINI'].map((name) => `${name}_URL`),
    ...NETWORKS.map(({ chainId }) => `RPC_${chainId}`),
  ];
  return Object.fromEntries(names.map((name) => [`EVERNODE_MCP_${name}`, url]));
});

/** An MCP client of the plugin, with a data folder of its own. It compiles in the built worker. */
export async function connectEvm(variables = {}, { dataDir = tempFolder(), ...options } = {}) {
  const env = { ...(await nothingOutside()), EVERNODE_MCP_SLITHER: 'off', ...variables };
  const client = connect({ plugins: ['evm'], env, dataDir, useWorkers: true, ...options });
  return { ...(await closedAtTheEnd(client)), dataDir };
}

/** For `service`: answers with an HTTP status and a JSON body. */
export const reply = (status, body, headers) => (_, response) =>
  response
    .writeHead(status, { 'content-type': 'application/json', ...headers })
    .end(JSON.stringify(body));

/** Prepares a deployment from Alice, sends it as her wallet would, and gives the receipt. */
export async function deploy(evm, anvil, args) {
  const request = { fileName: 'Test.sol', networkName: 'anvil', userAddress: ALICE, ...args };
  return anvil.send((await evm.call('deploySC', request)).transaction);
}
