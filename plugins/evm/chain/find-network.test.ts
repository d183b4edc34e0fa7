import { expect, test } from '@jest/globals';
import * as viemChains from 'viem/chains';
import { UNIVERSAL_RESOLVER } from './ens.js';
import { findNetwork } from './find-network.js';
import { NETWORKS } from './networks.js';

test.each([
  ['Sepolia', 11155111],
  ['sepolia testnet', 11155111],
  [' ETH ', 1],
  ['base', 8453],
  ['8453', 8453],
  ['0x2105', 8453],
  ['baseSepolia', 84532],
  ['base testnet', 84532],
  ['Arbitrum', 42161],
  ['arbitrum-mainnet', 42161],
  ['matic', 137],
  ['amoy', 80002],
  ['Avalanche C-Chain', 43114],
  ['Binance Smart Chain', 56],
  ['BSC_TESTNET', 97],
  ['hardhat', 31337],
  ['basesepolia', 84532],
  ['ARBITRUM_ONE', 42161],
  ['arb1', 42161],
  ['homestead', 1],
  ['Optimistic Ethereum', 10],
  ['eip155:137', 137],
  ['Base (8453)', 8453],
  ['chainId 56', 56],
])('%j is chain %d', (text, chainId) => {
  expect(findNetwork(text).chainId).toBe(chainId);
});

test('every network is found by its name and by its display name', () => {
  expect(NETWORKS).toHaveLength(16);
  for (const network of NETWORKS) {
    expect([findNetwork(network.name), findNetwork(network.displayName)]).toEqual([
      network,
      network,
    ]);
  }
});

test.each([
  ['mainnet', 'AMBIGUOUS_NETWORK'],
  ['testnet', 'AMBIGUOUS_NETWORK'],
  ['localhost', 'AMBIGUOUS_NETWORK'],
  ['ethereum goerli', 'UNKNOWN_NETWORK'],
  ['arbitrum nova', 'UNKNOWN_NETWORK'],
  ['polygon sepolia', 'UNKNOWN_NETWORK'],
  ['one', 'UNKNOWN_NETWORK'],
  ['opBNB', 'UNKNOWN_NETWORK'],
  ['Base (1)', 'UNKNOWN_NETWORK'],
  ['5', 'UNKNOWN_NETWORK'],
  ['', 'UNKNOWN_NETWORK'],
])('%j is %s, not a guess', (text, code) => {
  expect(() => findNetwork(text)).toThrow(expect.objectContaining({ code }));
});

test("the public networks agree with viem's list", () => {
  for (const { chainId, symbol, rpcUrl, explorerUrl } of NETWORKS.filter(
    ({ kind }) => kind !== 'local',
  )) {
    expect(Object.values(viemChains).find(({ id }) => id === chainId)).toMatchObject({
      nativeCurrency: { symbol, decimals: 18 },
      rpcUrls: { default: { http: expect.arrayContaining([rpcUrl]) } },
      blockExplorers: { default: { url: explorerUrl } },
    });
  }
  expect(viemChains.mainnet.contracts.ensUniversalResolver.address).toBe(UNIVERSAL_RESOLVER);
});
