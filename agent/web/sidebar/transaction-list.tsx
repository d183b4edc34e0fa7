import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { account, networkName } from '../state/session.js';
import { forget, transactions, type Tracked } from '../state/transactions.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { HashLink } from '../ui/hash-link.js';
import { Notes } from '../../../web/ui/notes.js';

const STATUS: Record<Tracked['status'], [Tone, string]> = {
  unknown: ['busy', 'Not seen yet'],
  pending: ['busy', 'Pending'],
  success: ['good', 'Confirmed'],
  failed: ['bad', 'Failed'],
  replaced: ['warn', 'Replaced'],
};

function remarkOn({ status, needsRegistering }: Tracked): string | undefined {
  if (status === 'replaced') return 'Another transaction with its nonce was mined in its place.';
  if (status !== 'success' || !needsRegistering) return undefined;
  return account.value ? 'Adding it to your contracts.' : 'Sign in to add it to your contracts.';
}

export function TransactionItem({ transaction }: { transaction: Tracked }): VNode {
  const { hash, title, chainId, status, blockNumber, problem, successor, wasSpedUp } = transaction;
  const [tone, word] = STATUS[status];
  return (
    <li class="tile">
      <div class="spread">
        <strong>{revealHidden(title)}</strong>
        <Badge tone={tone}>{word}</Badge>
      </div>
      <p class="note">
        {networkName(chainId)}
        {wasSpedUp && ' · sped up'}
        {blockNumber !== undefined && ` · block ${blockNumber}`}
      </p>
      <Notes notes={[problem ?? remarkOn(transaction)]} />
      {successor && (
        <p class="note">
          Mined instead: <HashLink hash={successor} chainId={chainId} />
        </p>
      )}
      <div class="spread">
        <HashLink hash={hash} chainId={chainId} />
        <Button
          look="quiet"
          icon="close"
          label="Remove from this list"
          onClick={() => forget(hash)}
        />
      </div>
    </li>
  );
}

export function TransactionList(): VNode {
  const list = transactions.value;
  return (
    <section aria-label="Transactions">
      <h2>Transactions</h2>
      {list.length === 0 && <p class="note">What you send is followed here until it is mined.</p>}
      <ul class="stack" aria-live="polite">
        {list.map((transaction) => (
          <TransactionItem key={transaction.hash} transaction={transaction} />
        ))}
      </ul>
    </section>
  );
}
