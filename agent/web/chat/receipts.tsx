import type { VNode } from 'preact';
import { TransactionItem } from '../sidebar/transaction-list.js';
import { transactions } from '../state/transactions.js';

/** What the wallet has sent and the server has forgotten, so that nobody pays a second time. */
export function Receipts(): VNode | null {
  const forgotten = transactions.value.filter(({ needsReceipt }) => needsReceipt);
  if (forgotten.length === 0) return null;
  return (
    <article class="panel" aria-label="Receipt">
      <header>
        <h2>Receipt</h2>
      </header>
      <div class="stack">
        <p>
          Your wallet has sent this, though the server has no record of it. There is nothing to
          repeat.
        </p>
        <ul class="stack">
          {forgotten.map((transaction) => (
            <TransactionItem key={transaction.hash} transaction={transaction} />
          ))}
        </ul>
      </div>
    </article>
  );
}
