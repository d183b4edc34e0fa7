import { readdir, readFile } from 'node:fs/promises';
import { packagePath } from '../../core/index.js';
import { NETWORKS } from './networks.js';
import { ACCOUNT_PLACEHOLDER, type SettlementRequest } from './request.js';

export const DEPENDENCIES = { 'ripple-binary-codec': '^2.11.0', 'ripple-keypairs': '^3.1.0' };

export const CONFIG_FILE = 'xahau/config.json';

const assetPath = (name: string): string => packagePath('plugins', 'settlement', 'assets', name);

async function readFolder(folder: string): Promise<[string, string][]> {
  const paths = (await readdir(assetPath(folder))).sort().map((name) => `${folder}/${name}`);
  return Promise.all(paths.map(async (path) => [path, await readFile(assetPath(path), 'utf8')]));
}

/** The cluster-side code. The caller's values reach only its config file, as JSON. */
export async function bundleFiles(request: SettlementRequest): Promise<Record<string, string>> {
  const files = Object.fromEntries([...(await readFolder('xahau')), ...(await readFolder('src'))]);
  const config: unknown = {
    ...JSON.parse(await readFile(assetPath(CONFIG_FILE), 'utf8')),
    account: request.account?.classic ?? ACCOUNT_PLACEHOLDER,
    networkId: NETWORKS[request.network].id,
    servers: request.servers,
    quorum: request.quorum ?? null,
  };
  return { ...files, [CONFIG_FILE]: `${JSON.stringify(config, null, 2)}\n` };
}
