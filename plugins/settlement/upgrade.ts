import { parseJsonFile, type Folder } from '../../core/index.js';
import type { PartFiles } from '../hotpocket/index.js';
import { asJson, CONFIG_FILE, DEPENDENCIES, hooksFile, readAsset } from './bundle.js';
import { NETWORKS } from './networks.js';

const MIN_EXPIRY_LEDGERS = 10;

/** Settlement's share of `upgrade`. Its state needs nothing: the contract upgrades that itself. */
export function planUpgrade(folder: Folder): PartFiles | undefined {
  const file = folder.read(CONFIG_FILE);
  if (!file) return undefined;
  const given = Object.entries(parseJsonFile(file, `settings file ${CONFIG_FILE}`) ?? {});
  const settings: Record<string, unknown> = {
    ...JSON.parse(readAsset(CONFIG_FILE)),
    ...Object.fromEntries(given.filter(([name]) => name !== 'stepTimeoutMs')),
  };
  settings.expiryLedgers = Math.max(MIN_EXPIRY_LEDGERS, Number(settings.expiryLedgers));
  const isFirst = given.every(([name]) => name !== 'maxPayoutDrops');
  const notes = [
    `Set "maxPayoutDrops" and "onlyPayee" in ${CONFIG_FILE} to your guardrail's LIM and DST, so that the contract refuses what it could never pay. Running add-settlement again does that, and gives a scenario that settles.`,
    ...(settings.networkId !== NETWORKS.testnet.id
      ? [
          `Off testnet, settlement now runs only with an admin, and with "servers" of two hosts or more in ${CONFIG_FILE}. Check both before you deploy.`,
        ]
      : []),
  ];
  return {
    files: Object.fromEntries([hooksFile(folder)]),
    merged: isFirst ? { [CONFIG_FILE]: asJson(settings) } : {},
    dependencies: DEPENDENCIES,
    notes: isFirst ? notes : [],
  };
}
