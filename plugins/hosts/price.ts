import { Decimal } from 'decimal.js';
import { leaseProblem } from '../hotpocket/index.js';
import type { Host } from './host.js';

/** Wide enough that no product or sum of prices is rounded. */
export const Exact = Decimal.clone({ precision: 100 });

const DROPS_PER_EVR = 1_000_000;

/** EVR per moment. Undefined when the host gives no price, or only one that was rounded to 0. */
export function priceOf({ leaseAmount, leaseDrops }: Host): Decimal | undefined {
  const amount = leaseAmount ? new Exact(leaseAmount) : undefined;
  if (!leaseDrops) return amount;
  const isRoundedAmount = amount?.times(DROPS_PER_EVR).minus(leaseDrops).abs().lt(1);
  return isRoundedAmount ? amount : new Exact(leaseDrops).div(DROPS_PER_EVR);
}

/** A price in both of a host's forms. Both are undefined unless it is above 0. */
export function priceFields(evr = '0'): Pick<Host, 'leaseAmount' | 'leaseDrops'> {
  const leaseAmount = Number(evr);
  return leaseAmount > 0
    ? { leaseAmount, leaseDrops: Math.round(leaseAmount * DROPS_PER_EVR) }
    : { leaseAmount: undefined, leaseDrops: undefined };
}

/** As `priceOf`, but a price rounded to 0 drops still sorts below every other. */
export const sortablePrice = (host: Host): number | undefined =>
  priceOf(host)?.toNumber() ?? (host.leaseDrops === 0 ? 0 : undefined);

export function unpayableWarning(prices: readonly number[], moments: number): string | undefined {
  const problem = leaseProblem(prices, moments);
  return problem && `${problem.why} ${problem.fix}`;
}
