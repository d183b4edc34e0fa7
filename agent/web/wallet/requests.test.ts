import { expect, test } from '@jest/globals';
import { readWallet, switchChain } from './requests.js';

const NETWORK = { chainId: 10, displayName: 'OP Mainnet', walletParams: { chainId: '0xa' } };

test('adds a network when a phone wallet wraps 4902, and asks no more if that switched', async () => {
  const asked = [];
  const request = async ({ method }) => {
    asked.push(method);
    if (method !== 'wallet_switchEthereumChain') return '0xa';
    throw { code: -32603, data: { originalError: { code: 4902 } } };
  };
  await switchChain({ request }, NETWORK);
  expect(asked.filter((method) => method !== 'eth_chainId')).toEqual([
    'wallet_switchEthereumChain',
    'wallet_addEthereumChain',
  ]);
});

test('does not believe a wallet that agrees to switch and stays put', async () => {
  await expect(switchChain({ request: async () => '0x1' }, NETWORK)).rejects.toThrow(
    'did not move to OP Mainnet',
  );
});

test.each([
  [{ code: -32002 }, 'already has a request open'],
  [{ code: -32000, message: 'nonce too low' }, 'Your wallet says: nonce too low'],
  ['locked', 'Your wallet says: locked'],
])('puts the error %j in words', async (error, words) => {
  await expect(readWallet({ request: () => Promise.reject(error) })).rejects.toThrow(words);
});
