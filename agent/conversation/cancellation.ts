import { Exact } from '../language/quantities.js';
import { scan } from '../language/scan.js';
import { isFiller, type Token } from '../language/tokens.js';
import type { Card } from '../protocol.js';

const OPENING =
  /^\W*(?:(?:please|no|wait|oops|actually|can you|could you)\W+)*(?:cancel|abort|stop|discard|drop|scrap|reject|undo|(?:don.?t|do not) (?:send|do))\b/i;
const CARD_WORDS = /^(send|transactions?|card|call|deploy|it|to|my|on|last|pending|both)$/;
const PLACES = ['first', 'second', 'third'];

function fits(token: Token, card: Card, place: number, count: number): boolean {
  const { kind, value, coin, network, word, term = '' } = token;
  const [amount = '', symbol] = card.amount.toLowerCase().split(' ');
  const told = JSON.stringify([card.title, card.to, card.call?.args, card.summary]).toLowerCase();
  const words = told.split(/[^\w.]+|\.(?!\w)/);
  if (network) return card.network.networkName === network;
  if (kind === 'number')
    return !!value && (card.call ? words.includes(value.toFixed()) : new Exact(amount).eq(value));
  if (PLACES.includes(word)) return PLACES[place] === word;
  if (term === 'last') return place === count - 1;
  return (!!coin && coin === symbol && !card.call) || words.includes(word);
}

export interface Cancellation {
  /** Whether it speaks of a transaction, and not of a subscription or a holiday. */
  isOfATransaction: boolean;
  pick(cards: readonly Card[]): Card[];
}

/** Reads "cancel the 1 ETH transfer". A card is meant only if every detail fits it. */
export function readCancellation(message: string): Cancellation | undefined {
  const opening = OPENING.exec(message)?.[0];
  if (!opening) return undefined;
  const said = scan(message.slice(opening.length)).filter((token) => !isFiller(token));
  const details = said.filter(({ term = '' }) => term === 'last' || !CARD_WORDS.test(term));
  return {
    isOfATransaction: said.some(
      ({ term = '', coin, kind }) =>
        /^(send|transactions?)$/.test(term) || coin || kind === 'address',
    ),
    pick: (cards) =>
      cards.filter((card, place) =>
        details.every((token) => fits(token, card, place, cards.length)),
      ),
  };
}
