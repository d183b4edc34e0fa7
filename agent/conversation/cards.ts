import { ChatError } from '../errors.js';
import type { Card, CardState, Entry, Json, Network, Transaction, Wallet } from '../protocol.js';
import { makeCard } from './make-card.js';
import type { Transcript } from './transcript.js';

export const CARD_LIFETIME_MS = 5 * 60_000;

interface Held {
  entry: Extract<Entry, { kind: 'card' }>;
  transaction: Transaction;
}

/** Holds prepared transactions. `release` is the only way that one gets to a wallet. */
export class Cards {
  private readonly held = new Map<string, Held>();

  constructor(
    private readonly transcript: Transcript,
    private readonly networks: readonly Network[],
  ) {}

  add(output: Json, wallet: Wallet, warnings: readonly string[] = []): void {
    const { card, transaction } = makeCard(
      output,
      wallet,
      this.networks,
      Date.now() + CARD_LIFETIME_MS,
    );
    card.warnings.unshift(...warnings);
    // "Make it 2 instead" must not leave the first amount there to be confirmed as well.
    const current = this.transcript.sinceLastMessage().map(({ id }) => id);
    this.close('cancelled', (_, id) => !current.includes(id));
    const entry = this.transcript.add({ kind: 'card', card });
    this.held.set(entry.id, { entry, transaction });
  }

  /** The ids of the cards that can still be confirmed. */
  open(): string[] {
    this.close('expired', ({ expiresAt }) => expiresAt <= Date.now());
    return [...this.held].filter(([, { entry }]) => entry.card.state === 'open').map(([id]) => id);
  }

  openCards(): Card[] {
    return this.open().flatMap((id) => this.held.get(id)?.entry.card ?? []);
  }

  /** Ends the open cards that match. */
  close(state: CardState, matches: (card: Card, id: string) => boolean = () => true): void {
    for (const [id, held] of this.held) {
      if (held.entry.card.state === 'open' && matches(held.entry.card, id))
        this.finish(held, state);
    }
  }

  /** Only the switch that a card asks for, to its own network, leaves it alive. */
  walletChanged(wallet: Wallet | undefined): void {
    this.close(
      'void',
      ({ from, network }) => from !== wallet?.account || network.chainId !== wallet.chainId,
    );
  }

  /** Hands over the transaction, once. */
  release(id: string, wallet: Wallet): Transaction {
    const held = this.open().includes(id) ? this.held.get(id) : undefined;
    if (!held)
      throw new ChatError('CARD_CLOSED', 'That card is no longer open.', {
        hint: 'Ask again for a new one.',
      });
    const { card } = held.entry;
    if (card.from !== wallet.account || card.network.chainId !== wallet.chainId) {
      throw new ChatError('CARD_REFUSED', `That card is for ${card.network.displayName}.`, {
        hint: 'Switch your wallet to that network first.',
      });
    }
    card.state = 'signing';
    this.transcript.changed(held.entry);
    return held.transaction;
  }

  /** Records the wallet's answer: the hash, or none for a refusal. */
  settle(id: string, hash: string | undefined): void {
    const held = this.held.get(id);
    if (held?.entry.card.state !== 'signing')
      throw new ChatError('CARD_CLOSED', 'That card is not with the wallet.');
    held.entry.card.hash = hash;
    this.finish(held, hash ? 'sent' : 'rejected');
  }

  private finish({ entry }: Held, state: CardState): void {
    entry.card.state = state;
    this.held.delete(entry.id);
    this.transcript.changed(entry);
  }
}
