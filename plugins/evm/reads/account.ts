import { looksLikeEnsName, parseAddress, resolveAddress } from '../chain/addresses.js';
import { formatNative } from '../chain/amounts.js';
import { balanceOf, openChain } from '../chain/chain.js';
import { networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import type { BalanceInput, BalanceOutput } from '../tools/get-balance.js';
import type { NameInput, NameOutput } from '../tools/resolve-name.js';

export async function readBalance(input: BalanceInput, context: Context): Promise<BalanceOutput> {
  const chain = openChain(input.networkName, context);
  const address = await resolveAddress(input.address, chain);
  const wei = await balanceOf(chain, address);
  return { ...networkFields(chain.network), address, balance: formatNative(wei), wei: String(wei) };
}

export async function lookUpName(
  { name, networkName = 'ethereum-mainnet' }: NameInput,
  context: Context,
): Promise<NameOutput> {
  const chain = openChain(networkName, context);
  if (looksLikeEnsName(name)) return { name, address: await resolveAddress(name, chain) };
  const address = parseAddress(name);
  const { nameOfAddress } = await import('../chain/ens.js');
  return { name: await nameOfAddress(address, chain), address };
}
