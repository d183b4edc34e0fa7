import { toFailure } from '../../../web/failure.js';
import { refreshContracts } from './contracts.js';
import { query } from './query.js';
import { account, mayUseTools } from './session.js';
import { amend, isPending, isUnfinished, transactions, type Tracked } from './transactions.js';

const TICK_MS = 500;
const MIN_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 20_000;

interface Status extends Pick<
  Tracked,
  'status' | 'nonce' | 'callDigest' | 'blockNumber' | 'contractAddress'
> {
  replacedBy?: { hash: string; callDigest: string };
}

function newsIn(seen: Status, known: Tracked): Partial<Tracked> {
  const { status, blockNumber, contractAddress, replacedBy } = seen;
  // These are kept: once the node drops the transaction, only they show what became of it.
  const { nonce = known.nonce, callDigest = known.callDigest } = seen;
  return replacedBy && replacedBy.callDigest === callDigest
    ? { hash: replacedBy.hash, status: 'pending', wasSpedUp: true }
    : { status, blockNumber, contractAddress, nonce, callDigest, successor: replacedBy?.hash };
}

async function look(transaction: Tracked): Promise<void> {
  const { hash, from, chainId, nonce } = transaction;
  const where = { hash, networkName: String(chainId) };
  if (isPending(transaction)) {
    const seen = await query<Status>('getTransactionStatus', { ...where, from, nonce });
    amend(hash, { ...newsIn(seen, transaction), problem: undefined });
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
