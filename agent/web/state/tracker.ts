import { toFailure } from '../client/failure.js';
import { refreshContracts } from './contracts.js';
import { query } from './query.js';
import { account, mayUseTools } from './session.js';
import { amend, isPending, isUnfinished, transactions, type Tracked } from './transactions.js';

const TICK_MS = 500;
const MIN_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 20_000;

type Status = Pick<Tracked, 'status' | 'nonce' | 'blockNumber' | 'contractAddress'>;

async function look(transaction: Tracked): Promise<void> {
  const { hash, from, chainId } = transaction;
  const where = { hash, networkName: String(chainId) };
  if (isPending(transaction)) {
    const args = { ...where, from, nonce: transaction.nonce };
    const seen = await query<Status>('getTransactionStatus', args);
    // The nonce is kept: once the node drops the transaction, only that shows it was replaced.
    const { status, blockNumber, contractAddress, nonce = transaction.nonce } = seen;
    amend(hash, { status, blockNumber, contractAddress, nonce, problem: undefined });
  } else if (account.value) {
    await query('registerDeployment', where);
    amend(hash, { needsRegistering: false, problem: undefined });
    await refreshContracts();
  }
}

/** The older a transaction is, the less often it is asked about. */
const pauseFor = ({ sentAt }: Tracked): number =>
  Math.min(Math.max((Date.now() - sentAt) / 4, MIN_PAUSE_MS), MAX_PAUSE_MS);

/** Follows each sent transaction to its end, and registers a mined deployment. */
export function followTransactions(): void {
  const dueAt = new Map<string, number>();
  setInterval(() => {
    if (!mayUseTools.value) return;
    for (const transaction of transactions.value.filter(isUnfinished)) {
      const { hash } = transaction;
      if ((dueAt.get(hash) ?? 0) > Date.now()) continue;
      dueAt.set(hash, Infinity);
      void look(transaction)
        .catch((error: unknown) => amend(hash, { problem: toFailure(error).message }))
        .finally(() => dueAt.set(hash, Date.now() + pauseFor(transaction)));
    }
  }, TICK_MS);
}
