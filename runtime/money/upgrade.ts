// Books of version 1 lay whole in state.json.
import { addTo, BOOKS_VERSION, createBooks, credit } from './accounts.js';
import { depositsOf, tagsOf } from './deposits.js';
import { explain } from './outflows.js';
import { markFailed } from './payouts.js';
import { setStatus } from './queue.js';
import type { Books, MoneyState, Payout } from './types.js';

interface FirstBooks extends Pick<Books, 'hasUserAccounts' | 'received' | 'paid' | 'nextPayoutId'> {
  balances: Record<string, string>;
  tags: Record<string, string>;
  attested: Record<string, 1>;
  payouts: Payout[];
  history: Payout[];
}

export function upgradeBooks(state: MoneyState, ownsPool: boolean): void {
  'writes state';
  if (state.money.version === BOOKS_VERSION) return;
  const old = state.money as unknown as FirstBooks;
  const { hasUserAccounts, received, paid, nextPayoutId } = old;
  state.money = { ...createBooks({ hasUserAccounts, ownsPool }), received, paid, nextPayoutId };
  for (const [account, drops] of Object.entries(old.balances))
    credit(state, account, BigInt(drops));
  for (const [tag, key] of Object.entries(old.tags)) tagsOf(state).set(tag, key);
  for (const txHash of Object.keys(old.attested)) {
    depositsOf(state).set(txHash, { status: 'credited' });
  }
  for (const payout of old.history) {
    const { id: payoutId, destination, tag, drops, txHash } = payout;
    setStatus(state, payout, payout.status);
    if (txHash) explain(state, txHash, { destination, tag, drops, fee: '0', payoutId });
  }
  for (const payout of old.payouts) {
    addTo(state, 'queued', BigInt(payout.drops));
    if (payout.status === 'failed') markFailed(state, payout, payout.failure ?? '');
    else setStatus(state, payout, payout.status);
  }
}
