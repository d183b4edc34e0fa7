import { signal } from '@preact/signals';
import type { Failure } from '../../protocol.js';
import { toFailure } from '../../../web/failure.js';
import { asName } from '../../../web/format/text.js';
import { runTools } from './chat.js';
import { query } from './query.js';
import { account } from './session.js';

export interface ListedContract {
  contractName: string;
  contractAddress: string;
  networkName: string;
  chainId: number;
}

/** What the signed-in account has deployed. */
export const myContracts = signal<{ contracts: ListedContract[]; error?: Failure }>({
  contracts: [],
});

export async function refreshContracts(): Promise<void> {
  const userAddress = account.value;
  if (!userAddress) return;
  const listing = await query<{ contracts: ListedContract[] }>('listDeployedContracts', {
    userAddress,
  }).catch((error: unknown) => ({ contracts: [], error: toFailure(error) }));
  if (account.value === userAddress) myContracts.value = listing;
}

export function watchContracts(): void {
  account.subscribe(() => {
    myContracts.value = { contracts: [] };
    void refreshContracts();
  });
}

export function openContract({ contractName, contractAddress, networkName }: ListedContract): void {
  void runTools(`Describe ${asName(contractName)}`, {
    name: 'describeContracts',
    args: { contractAddress, networkName },
  });
}
