import { Decimal } from 'decimal.js';
import type { Host } from './host.js';

/** Wide enough that no product or sum of prices is rounded. */
export const Exact = Decimal.clone({ precision: 100 });

const DROPS_PER_EVR = 1_000_000;
const LEDGER_DIGITS = 16;

/** EVR per moment. Undefined when the host gives no price, or only one that was rounded to 0. */
export function priceOf({ leaseAmount, leaseDrops }: Host): Decimal | undefined {
  const amount = leaseAmount ? new Exact(leaseAmount) : undefined;
  if (!leaseDrops) return amount;
  const isRoundedAmount = amount?.times(DROPS_PER_EVR).minus(leaseDrops).abs().lt(1);
  return isRoundedAmount ? amount : new Exact(leaseDrops).div(DROPS_PER_EVR);
}

/** As `priceOf`, but a price rounded to 0 drops still sorts below every other. */
export const sortablePrice = (host: Host): number | undefined =>
  priceOf(host)?.toNumber() ?? (host.leaseDrops === 0 ? 0 : undefined);

/**
 * evdevkit buys one moment and pays for the rest with a floating-point product, which the ledger's
 * codec refuses when it has too many digits (3 x 0.1 is 0.30000000000000004).
 */
const isPayable = (price: number, moments: number): boolean =>
  new Exact(price * (moments - 1)).precision() <= LEDGER_DIGITS;

/** Says so if evdevkit could not pay for this many moments at one of these prices. */
export function unpayableWarning(prices: readonly number[], moments: number): string | undefined {
  const suitsAll = (count: number): boolean => prices.every((price) => isPayable(price, count));
  if (!Number.isInteger(moments) || moments < 2 || suitsAll(moments)) return undefined;
  const next = Array.from({ length: 100 }, (_, i) => moments + i + 1).find(suitsAll);
  return (
    `With -m ${moments}, evdevkit's floating-point arithmetic gives an amount that the ledger ` +
    'cannot hold ("Decimal precision out of range"), after the first moment is paid. ' +
    (next === undefined ? 'Choose another number of moments.' : `Use ${next} moments instead.`)
  );
}
