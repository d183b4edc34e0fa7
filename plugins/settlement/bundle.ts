import { readFileSync } from 'node:fs';
import { packagePath, type Folder } from '../../core/index.js';
import { ACCOUNT_PLACEHOLDER, NETWORKS } from './networks.js';
import type { SettlementRequest } from './request.js';
import { SCENARIO_FILE, settledScenario } from './scenario.js';

export const DEPENDENCIES = { 'ripple-keypairs': '^3.1.0' };

export const CONFIG_FILE = 'xahau/config.json';
export const HOOKS_FILE = 'src/hooks.js';

export const readAsset = (name: string): string =>
  readFileSync(packagePath('plugins', 'settlement', 'assets', name), 'utf8');

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The name and text of the project's list of extensions, in the project's language. */
export function hooksFile(folder: Folder): [string, string] {
  return folder.stat('src/contract.ts')
    ? ['src/hooks.ts', readAsset('typescript/hooks.ts')]
    : [HOOKS_FILE, readAsset(HOOKS_FILE)];
}

/** What turns on the runtime's settlement. The caller's values reach it only as JSON. */
export function bundleFiles(request: SettlementRequest): Record<string, string> {
  const config: unknown = {
    ...JSON.parse(readAsset(CONFIG_FILE)),
    account: request.account?.classic ?? ACCOUNT_PLACEHOLDER,
    networkId: NETWORKS[request.network].id,
    servers: request.servers,
    quorum: request.quorum ?? null,
    maxPayoutDrops: String(request.limit),
    onlyPayee: request.destination?.classic ?? null,
  };
  const scenario = settledScenario(request);
  return {
    [CONFIG_FILE]: asJson(config),
    [HOOKS_FILE]: readAsset(HOOKS_FILE),
    ...(scenario && { [SCENARIO_FILE]: asJson(scenario) }),
  };
}
