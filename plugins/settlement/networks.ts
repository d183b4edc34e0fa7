export const NETWORK_NAMES = ['testnet', 'mainnet'] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

export const NETWORKS: Record<NetworkName, { id: number; rpcUrl: string }> = {
  testnet: { id: 21338, rpcUrl: 'https://xahau-test.net' },
  mainnet: { id: 21337, rpcUrl: 'https://xahau.network' },
};

export const ACCOUNT_PLACEHOLDER = '<YOUR_CLUSTER_ACCOUNT>';
