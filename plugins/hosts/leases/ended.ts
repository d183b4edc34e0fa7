import type { Transaction } from '../ledger/history.js';
import type { Moments } from '../ledger/moments.js';
import { priceInUri } from '../ledger/records.js';
import type { LeaseList } from '../tools/list-leases.js';
import { CLOCK_SLACK_SECONDS, isoTime, isPurchase, lifeOf, type Life } from './life.js';

export const ENDED_WITHIN_SECONDS = 7 * 86_400;

type Ended = LeaseList['ended'][number];

const REASONS: Record<Life['state'], Ended['reason']> = {
  // Its host ended it before its time, and the ledger does not say why.
  active: 'unknown',
  unknown: 'unknown',
  pending: 'unanswered',
  unanswered: 'unanswered',
  refused: 'refused',
  expired: 'expired',
  terminated: 'terminated',
};

/** A host burns the token of a lease that has ended, so that only history shows it. */
export function endedLeases(
  tenant: string,
  history: readonly Transaction[],
  moments: Moments,
  now: number,
): Ended[] {
  const lastPurchase = (name: string): number =>
    history.findIndex((each) => isPurchase(each, tenant) && each.tokenId === name);
  return history.flatMap(({ type, from: host, tokenId: name, burntUri = '', time }, at) => {
    if (type !== 'URITokenBurn' || host === tenant || time < now - ENDED_WITHIN_SECONDS) return [];
    const price = priceInUri(burntUri);
    if (name === undefined || price === undefined) return [];
    const bought = lastPurchase(name);
    const wasBoughtAgain = bought >= 0 && bought < at;
    const known = wasBoughtAgain ? history.slice(at) : history;
    const terms = { name, tenant, host, price: Number(price) };
    const { state } = lifeOf(terms, known, moments, time + CLOCK_SLACK_SECONDS);
    return [{ name, host, endedAt: isoTime(time), reason: REASONS[state] }];
  });
}
