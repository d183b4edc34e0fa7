import { signal } from '@preact/signals';
import type { Card, Transaction } from '../../protocol.js';
import { toFailure } from '../client/failure.js';
import { connectedWallet } from '../wallet/connection.js';
import { WALLET_REFUSED } from '../wallet/errors.js';
import { readWallet, sendTransaction } from '../wallet/requests.js';
import { ask, catchUp, updateSession } from './session.js';
import { track } from './transactions.js';
import { entries } from './transcript.js';

/** The cards whose wallet prompt this page is waiting on. */
export const awaitingWallet = signal<readonly string[]>([]);

async function signAndSend(id: string, card: Card): Promise<void> {
  const { provider } = connectedWallet();
  // Read afresh: a wallet may change its account or chain and tell nobody.
  const wallet = await readWallet(provider);
  const { transaction } = await ask<{ transaction: Transaction }>('card/confirm', { id, wallet });
  let hash: string | undefined;
  try {
    hash = await sendTransaction(provider, transaction);
    track(hash, card);
  } finally {
    await updateSession('card/settle', { id, hash });
  }
}

export async function confirmCard(id: string): Promise<void> {
  const entry = entries.value.find((each) => each.id === id);
  if (entry?.kind !== 'card' || awaitingWallet.value.includes(id)) return;
  awaitingWallet.value = [...awaitingWallet.value, id];
  try {
    await signAndSend(id, entry.card);
  } catch (error) {
    if (toFailure(error).code === WALLET_REFUSED) return;
    await catchUp();
    throw error;
  } finally {
    awaitingWallet.value = awaitingWallet.value.filter((each) => each !== id);
  }
}

export const cancelCard = (id: string): Promise<void> => updateSession('card/cancel', { id });
