import type { z } from '../../../core/index.js';
import type { networkInfo } from '../schemas/outputs.js';
import type { EvmSettings } from '../settings.js';
import { NATIVE_DECIMALS, networkFields, type Network } from './networks.js';

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost', '[::1]'];

/** A configured URL may hold a key, so a wallet is told of one only if it is a loopback origin. */
function walletRpcUrl(network: Network, settings: EvmSettings): string {
  const { hostname, origin } = new URL(settings.rpc[network.chainId] ?? network.rpcUrl);
  return network.kind === 'local' && LOOPBACK_HOSTS.includes(hostname) ? origin : network.rpcUrl;
}

export function describeNetwork(
  network: Network,
  settings: EvmSettings,
): z.input<typeof networkInfo> {
  const { chainId, displayName, symbol, kind, family, explorerUrl } = network;
  return {
    ...networkFields(network),
    displayName,
    testnet: kind !== 'mainnet',
    local: kind === 'local',
    aliases: kind === 'testnet' ? family.map((word) => `${word} testnet`) : [...family],
    explorerUrl,
    walletParams: {
      chainId: `0x${chainId.toString(16)}`,
      chainName: displayName,
      rpcUrls: [walletRpcUrl(network, settings)],
      nativeCurrency: { name: symbol, symbol, decimals: NATIVE_DECIMALS },
      blockExplorerUrls: explorerUrl ? [explorerUrl] : undefined,
    },
  };
}
