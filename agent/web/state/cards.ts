import { signal } from '@preact/signals';
import type { Card, Transaction } from '../../protocol.js';
import { toFailure } from '../../../web/failure.js';
import { connectedWallet } from '../wallet/connection.js';
import { WALLET_REFUSED } from '../wallet/errors.js';
import { readWallet, sendTransaction } from '../wallet/requests.js';
import { ask, catchUp, updateSession } from './session.js';
import { amend, track } from './transactions.js';
import { entries, putEntry } from './transcript.js';

/** The cards whose wallet prompt this page is waiting on. */
export const awaitingWallet = signal<readonly string[]>([]);

async function signAndSend(id: string, card: Card): Promise<void> {
  const { provider } = connectedWallet();
  // Read afresh: a wallet may change its account or chain and tell nobody.
  const wallet = await readWallet(provider);
  const { transaction } = await ask<{ transaction: Transaction }>('card/confirm', { id, wallet });
  const hash = await sendTransaction(provider, transaction).catch(async (error: unknown) => {
    await updateSession('card/settle', { id });
    throw error;
  });
  track(hash, card);
  // The money has gone, so no failure from here on may read as one to try again.
  await updateSession('card/settle', { id, hash }).catch(() => {
    amend(hash, { needsReceipt: true });
    if (entries.value.some((each) => each.id === id))
      putEntry({ id, kind: 'card', card: { ...card, state: 'sent', hash } });
  });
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
