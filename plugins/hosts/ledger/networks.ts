import { isValidClassicAddress } from 'ripple-address-codec';
import { KernelError } from '../../../core/index.js';
import type { Network, Services } from '../services.js';
import { XahauServer } from './server.js';

export const NETWORKS = {
  mainnet: {
    id: 21337,
    url: 'https://xahau.network',
    governor: 'rBvKgF3jSZWdJcwSsmoJspoXLLDVLDp6jg',
  },
  testnet: {
    id: 21338,
    url: 'https://xahau-test.net',
    governor: 'rUZXZuqhjRP2ouHTmBncp2pmntt2WmNo9c',
  },
} as const;

// The rest of the call's time is for saying what went wrong.
const SHARE_OF_CALL = 0.9;

/** Where one call reads Evernode's state. */
export interface Target {
  server: XahauServer;
  network: Network;
  governor: string;
}

export function targetOf(services: Services, network: Network): Target {
  const { settings, config } = services;
  const isTestnet = network === 'testnet';
  const url = (isTestnet && settings.xahauTestnetUrl) || settings.xahauUrl || NETWORKS[network].url;
  const governor = (isTestnet && settings.testnetGovernor) || NETWORKS[network].governor;
  if (!isValidClassicAddress(governor)) {
    throw new KernelError('INVALID_CONFIG', 'EVERNODE_MCP_TESTNET_GOVERNOR fails its checksum.', {
      hint: 'Copy the address again, with its letter case.',
    });
  }
  const ms = Math.min(settings.ledgerTimeoutMs, config.limits.callTimeoutMs * SHARE_OF_CALL);
  const connection = { url, endsAt: performance.now() + ms, pause: { until: 0 } };
  return { server: new XahauServer(services, connection), network, governor };
}
