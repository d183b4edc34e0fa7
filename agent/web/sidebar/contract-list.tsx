import type { VNode } from 'preact';
import { ContractTiles } from '../results/contract-tiles.js';
import { myContracts } from '../state/contracts.js';
import { account } from '../state/session.js';
import { FailureBox } from '../../../web/ui/failure-box.js';

export function ContractList(): VNode {
  const { contracts, error } = myContracts.value;
  const whenEmpty = account.value
    ? 'A contract that you deploy appears here once it is mined.'
    : 'Connect a wallet to see the contracts that you have deployed.';
  return (
    <section aria-label="Contracts">
      <h2>Contracts</h2>
      {error && <FailureBox failure={error} />}
      {!error && contracts.length === 0 && <p class="note">{whenEmpty}</p>}
      <ContractTiles contracts={contracts} />
    </section>
  );
}
