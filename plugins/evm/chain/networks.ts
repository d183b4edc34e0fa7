export type EvmVersion = 'paris' | 'shanghai' | 'cancun';

export interface Network {
  name: string;
  chainId: number;
  displayName: string;
  symbol: string;
  kind: 'mainnet' | 'testnet' | 'local';
  /** The words that name the chain's family, on its mainnet and its testnet alike. */
  family: readonly string[];
  /** Needs no key. */
  rpcUrl: string;
  /** The newest target that the chain is known to run. */
  evmVersion: EvmVersion;
  explorerUrl?: string;
  infuraHost?: string;
  blockscoutHost?: string;
  /** How the chain charges for posting its data to Ethereum. */
  rollup?: 'op-stack' | 'arbitrum';
}

type Family = Pick<Network, 'symbol' | 'family' | 'rollup'>;
type Member = Omit<Network, keyof Family | 'kind' | 'evmVersion'> & { symbol?: string };

const pair = (family: Family, mainnet: Member, testnet: Member): Network[] => [
  { ...family, evmVersion: 'cancun', kind: 'mainnet', infuraHost: mainnet.name, ...mainnet },
  { ...family, evmVersion: 'cancun', kind: 'testnet', infuraHost: testnet.name, ...testnet },
];

// Written out, since listing the tools must not wait for viem/chains. A test compares the two.
export const NETWORKS: readonly Network[] = [
  ...pair(
    { symbol: 'ETH', family: ['ethereum', 'eth'] },
    {
      name: 'ethereum-mainnet',
      chainId: 1,
      displayName: 'Ethereum',
      rpcUrl: 'https://ethereum.reth.rs/rpc',
      explorerUrl: 'https://etherscan.io',
      infuraHost: 'mainnet',
      blockscoutHost: 'eth.blockscout.com',
    },
    {
      name: 'ethereum-sepolia',
      chainId: 11155111,
      displayName: 'Sepolia',
      rpcUrl: 'https://11155111.rpc.thirdweb.com',
      explorerUrl: 'https://sepolia.etherscan.io',
      infuraHost: 'sepolia',
      blockscoutHost: 'eth-sepolia.blockscout.com',
    },
  ),
  ...pair(
    { symbol: 'ETH', family: ['arbitrum', 'arb'], rollup: 'arbitrum' },
    {
      name: 'arbitrum-one',
      chainId: 42161,
      displayName: 'Arbitrum One',
      rpcUrl: 'https://arb1.arbitrum.io/rpc',
      explorerUrl: 'https://arbiscan.io',
      infuraHost: 'arbitrum-mainnet',
      blockscoutHost: 'arbitrum.blockscout.com',
    },
    {
      name: 'arbitrum-sepolia',
      chainId: 421614,
      displayName: 'Arbitrum Sepolia',
      rpcUrl: 'https://sepolia-rollup.arbitrum.io/rpc',
      explorerUrl: 'https://sepolia.arbiscan.io',
      blockscoutHost: 'arbitrum-sepolia.blockscout.com',
    },
  ),
  ...pair(
    { symbol: 'ETH', family: ['base'], rollup: 'op-stack' },
    {
      name: 'base-mainnet',
      chainId: 8453,
      displayName: 'Base',
      rpcUrl: 'https://mainnet.base.org',
      explorerUrl: 'https://basescan.org',
      blockscoutHost: 'base.blockscout.com',
    },
    {
      name: 'base-sepolia',
      chainId: 84532,
      displayName: 'Base Sepolia',
      rpcUrl: 'https://sepolia.base.org',
      explorerUrl: 'https://sepolia.basescan.org',
      blockscoutHost: 'base-sepolia.blockscout.com',
    },
  ),
  ...pair(
    { symbol: 'ETH', family: ['optimism', 'op'], rollup: 'op-stack' },
    {
      name: 'optimism-mainnet',
      chainId: 10,
      displayName: 'OP Mainnet',
      rpcUrl: 'https://mainnet.optimism.io',
      explorerUrl: 'https://optimistic.etherscan.io',
      blockscoutHost: 'explorer.optimism.io',
    },
    {
      name: 'optimism-sepolia',
      chainId: 11155420,
      displayName: 'OP Sepolia',
      rpcUrl: 'https://sepolia.optimism.io',
      explorerUrl: 'https://optimism-sepolia.blockscout.com',
      blockscoutHost: 'optimism-sepolia.blockscout.com',
    },
  ),
  ...pair(
    { symbol: 'POL', family: ['polygon', 'matic', 'pol'] },
    {
      name: 'polygon-mainnet',
      chainId: 137,
      displayName: 'Polygon',
      rpcUrl: 'https://polygon.drpc.org',
      explorerUrl: 'https://polygonscan.com',
      blockscoutHost: 'polygon.blockscout.com',
    },
    {
      name: 'polygon-amoy',
      chainId: 80002,
      displayName: 'Polygon Amoy',
      rpcUrl: 'https://polygon-amoy.drpc.org',
      explorerUrl: 'https://amoy.polygonscan.com',
    },
  ),
  ...pair(
    { symbol: 'AVAX', family: ['avalanche', 'avax'] },
    {
      name: 'avalanche-c-chain',
      chainId: 43114,
      displayName: 'Avalanche',
      rpcUrl: 'https://api.avax.network/ext/bc/C/rpc',
      explorerUrl: 'https://snowtrace.io',
      infuraHost: 'avalanche-mainnet',
    },
    {
      name: 'avalanche-fuji',
      chainId: 43113,
      displayName: 'Avalanche Fuji',
      rpcUrl: 'https://api.avax-test.network/ext/bc/C/rpc',
      explorerUrl: 'https://testnet.snowtrace.io',
    },
  ),
  ...pair(
    { symbol: 'BNB', family: ['bsc', 'bnb', 'binance'] },
    {
      name: 'bsc-mainnet',
      chainId: 56,
      displayName: 'BNB Smart Chain',
      rpcUrl: 'https://56.rpc.thirdweb.com',
      explorerUrl: 'https://bscscan.com',
    },
    {
      name: 'bsc-testnet',
      chainId: 97,
      displayName: 'BNB Smart Chain Testnet',
      rpcUrl: 'https://data-seed-prebsc-1-s1.bnbchain.org:8545',
      explorerUrl: 'https://testnet.bscscan.com',
      symbol: 'tBNB',
    },
  ),
  {
    name: 'ganache',
    chainId: 1337,
    displayName: 'Ganache',
    symbol: 'ETH',
    kind: 'local',
    family: ['ganache'],
    rpcUrl: 'http://127.0.0.1:7545',
    evmVersion: 'paris',
  },
  {
    name: 'anvil',
    chainId: 31337,
    displayName: 'Anvil',
    symbol: 'ETH',
    kind: 'local',
    family: ['anvil', 'foundry', 'hardhat'],
    rpcUrl: 'http://127.0.0.1:8545',
    evmVersion: 'cancun',
  },
];

export const NATIVE_DECIMALS = 18;

/** The fields with which every result from a chain starts. */
export function networkFields({ name, chainId, symbol }: Network): {
  networkName: string;
  chainId: number;
  symbol: string;
} {
  return { networkName: name, chainId, symbol };
}

export function explorerLink(
  { explorerUrl }: Network,
  page: 'tx' | 'address',
  id: string,
): string | undefined {
  return explorerUrl && `${explorerUrl}/${page}/${id}`;
}
