import type { VNode } from 'preact';
import { revealHidden, shorten } from '../../../web/format/text.js';
import { openContract, type ListedContract } from '../state/contracts.js';
import { networkName } from '../state/session.js';

export function ContractTiles({ contracts }: { contracts: readonly ListedContract[] }): VNode {
  return (
    <ul class="stack">
      {contracts.map((contract) => (
        <li>
          <button
            class="tile"
            title={contract.contractAddress}
            onClick={() => openContract(contract)}
          >
            <strong>{revealHidden(contract.contractName)}</strong>
            <span class="note">
              {networkName(contract.chainId)} · <code>{shorten(contract.contractAddress)}</code>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
