// What became of a lease. Only its host stores the expiry, so it is rebuilt from their exchange.
import type { Transaction } from '../ledger/history.js';
import { startOfMoment, type Moments } from '../ledger/moments.js';
import { issuedAmount } from '../ledger/tokens.js';
import type { Lease } from '../tools/list-leases.js';

/** Twice as long as Evernode's client waits for a host. */
const REPLY_DUE_SECONDS = 600;
/** A ledger's time is rounded, and a host's clock is its own. */
export const CLOCK_SLACK_SECONDS = 60;

/** The end of year 9999. At a tiny price, a payment can reach past any date. */
const LAST_TIME = 253_402_300_799;

const REFUNDS = ['evnAcquireError', 'evnExtendError', 'evnRefund'];

export interface Terms {
  name: string;
  tenant: string;
  host: string;
  price: number;
}

export interface Life {
  state: Lease['state'];
  /** Unix seconds: the instance is paid for until then, at least. */
  expiry?: number;
  /** An extension is paid, and its reply is still due. */
  isBeingExtended?: boolean;
  notes: string[];
}

export const isoTime = (seconds: number): string =>
  new Date(seconds * 1000).toISOString().replace('.000', '');

export const isPurchase = ({ type, from }: Transaction, tenant: string): boolean =>
  type === 'URITokenBuy' && from === tenant;

/** What the host adds for a payment: it divides in doubles, and keeps the remainder. */
export const momentsBought = (amount: string, price: number): number =>
  price > 0 ? Math.floor(Number(amount) / price) : 0;

/** The exchange between a tenant and the host about one token, since its last purchase. */
class Exchange {
  readonly purchase: Transaction | undefined;
  private readonly requests: Transaction[];
  private readonly replies = new Map<string | undefined, Transaction[]>();

  constructor(history: readonly Transaction[], { name, tenant, host }: Terms) {
    const at = history.findIndex((each) => isPurchase(each, tenant) && each.tokenId === name);
    this.purchase = history[at];
    const payments = history.slice(0, Math.max(at, 0)).filter(({ type }) => type === 'Payment');
    this.requests = payments
      .filter(({ from, to, subject }) => from === tenant && to === host && subject === name)
      .reverse();
    // Anyone can send a tenant a drop with any event on it.
    for (const reply of payments.filter(({ from, to }) => from === host && to === tenant)) {
      this.replies.set(reply.subject, [reply, ...(this.replies.get(reply.subject) ?? [])]);
    }
  }

  requestsOf(event: string): Transaction[] {
    return this.requests.filter((request) => request.event === event);
  }

  /** A refund outweighs a success, should a host send both. */
  answerTo({ hash }: Transaction, success: string): Transaction | 'refunded' | undefined {
    const replies = this.replies.get(hash) ?? [];
    if (replies.some(({ event = '' }) => REFUNDS.includes(event))) return 'refunded';
    return replies.find(({ event }) => event === success);
  }
}

interface Extensions {
  added: number;
  firstReply?: Transaction;
  lastReply?: Transaction;
  isBeingExtended: boolean;
  notes: string[];
}

function sumExtensions(exchange: Exchange, price: number, now: number): Extensions {
  const sum: Extensions = { added: 0, isBeingExtended: false, notes: [] };
  for (const request of exchange.requestsOf('evnExtendLease')) {
    const answer = exchange.answerTo(request, 'evnExtendSuccess');
    const { value = '0' } = issuedAmount.safeParse(request.amount).data ?? {};
    const what = `The extension of ${isoTime(request.time)} (${value} EVR)`;
    if (answer === 'refunded') {
      sum.notes.push(`${what} was refused and refunded.`);
    } else if (answer) {
      sum.added += momentsBought(value, price);
      sum.firstReply ??= answer;
      sum.lastReply = answer;
    } else if (now - request.time < REPLY_DUE_SECONDS) {
      sum.isBeingExtended = true;
      sum.notes.push(`${what} awaits the host's reply, and is not counted yet.`);
    } else {
      sum.notes.push(`${what} was neither answered nor refunded, and is not counted.`);
    }
  }
  return sum;
}

/** The host's reply names the moment that holds the expiry. If that is sooner, the host wins. */
function heedHost(
  expiry: number,
  reply: Transaction | undefined,
  moments: Moments,
): { expiry: number; note?: string } {
  if (reply?.memo?.length !== 4) return { expiry };
  const start = startOfMoment(moments, reply.memo.readUInt32BE());
  const end = start + moments.size;
  if (expiry < end) return { expiry };
  if (expiry < end + CLOCK_SLACK_SECONDS) return { expiry: end - CLOCK_SLACK_SECONDS };
  return {
    expiry: start,
    note: "The host's last reply names an earlier expiry than was paid for, so that one is given.",
  };
}

const unknown = (why: string): Life => ({
  state: 'unknown',
  notes: [`The expiry is unknown: ${why}.`],
});

/** `history` is the tenant's, newest first. */
export function lifeOf(
  terms: Terms,
  history: readonly Transaction[],
  moments: Moments,
  now: number,
): Life {
  const exchange = new Exchange(history, terms);
  const { purchase } = exchange;
  if (!purchase) return unknown('the purchase is not in the history that the server gave');
  if (purchase.event !== 'evnAcquireLease') {
    return unknown('the token was bought with no request for an instance');
  }
  const answer = exchange.answerTo(purchase, 'evnAcquireSuccess');
  if (answer === 'refunded') {
    return { state: 'refused', notes: ['The host refused this lease and refunded it.'] };
  }
  const [termination] = exchange.requestsOf('evnTerminateLease');
  const extensions = sumExtensions(exchange, terms.price, now);
  const length = moments.size * (1 + extensions.added);
  const heeded = heedHost(purchase.time + length, extensions.lastReply, moments);
  const expiry = Math.min(heeded.expiry, LAST_TIME);
  const notes = [...extensions.notes, ...(heeded.note ? [heeded.note] : [])];
  const ending = (state: Life['state'], note: string, at = expiry): Life => ({
    state,
    expiry: at,
    notes: [note, ...notes],
  });

  if (termination && termination.time < expiry) {
    return ending('terminated', 'You ended this lease, with no refund.', termination.time);
  }
  const proof = answer ?? extensions.firstReply;
  if (!proof) {
    return now - purchase.time < REPLY_DUE_SECONDS
      ? ending('pending', 'The host has not answered the purchase yet.')
      : ending('unanswered', 'The host never answered the purchase, so there may be no instance.');
  }
  if (expiry <= now) return ending('expired', 'The time that was paid for has run out.');
  return { state: 'active', expiry, isBeingExtended: extensions.isBeingExtended, notes };
}
