import { signal } from '@preact/signals';
import type { Card } from '../../protocol.js';
import { stored } from '../client/storage.js';

const MAX_FINISHED = 30;

export interface Tracked {
  hash: string;
  title: string;
  chainId: number;
  from: string;
  sentAt: number;
  status: 'unknown' | 'pending' | 'success' | 'failed' | 'replaced';
  /** True for a deployment until it is in the registry. */
  needsRegistering: boolean;
  /** True if no card in the chat says that it was sent. */
  needsReceipt?: boolean;
  nonce?: number;
  /** Tells a sped-up copy from a cancellation, once the node has dropped the original. */
  callDigest?: string;
  /** The hash of a different transaction that was mined with its nonce. */
  successor?: string;
  wasSpedUp?: boolean;
  blockNumber?: number;
  contractAddress?: string;
  /** Why the last look at it failed. */
  problem?: string;
}

const saved = stored<Tracked[]>('transactions', []);

/** What this browser has sent, newest first. */
export const transactions = signal(saved.read());
addEventListener('storage', () => (transactions.value = saved.read()));

export const isPending = ({ status }: Tracked): boolean =>
  status === 'pending' || status === 'unknown';

export const isUnfinished = (transaction: Tracked): boolean =>
  isPending(transaction) || (transaction.status === 'success' && transaction.needsRegistering);

// Starts from storage, where another tab may have written.
function change(edit: (list: Tracked[]) => Tracked[]): void {
  let finished = 0;
  const list = edit(saved.read()).filter((each) => isUnfinished(each) || finished++ < MAX_FINISHED);
  saved.write(list);
  transactions.value = list;
}

export function track(hash: string, { title, network, from, to }: Card): void {
  const sent = { hash, title, from, chainId: network.chainId, sentAt: Date.now() };
  change((list) => [
    { ...sent, status: 'pending', needsRegistering: to === undefined },
    ...list.filter((each) => each.hash !== hash),
  ]);
}

export function amend(hash: string, news: Partial<Tracked>): void {
  change((list) => list.map((each) => (each.hash === hash ? { ...each, ...news } : each)));
}

export function dropReceipts(): void {
  change((list) => list.map((each) => ({ ...each, needsReceipt: false })));
}

export function forget(hash: string): void {
  change((list) => list.filter((each) => each.hash !== hash));
}
