// What evdevkit pays for an extension, and what the host makes of it. Both work in doubles.
const LEDGER_DIGITS = 16;
const SEARCH_DISTANCE = 1000;

/** How many moments the host adds when evdevkit pays for `moments`; 0 if it cannot pay. */
export function momentsAdded(price: number, moments: number): number {
  const amount = moments * price;
  const digits = amount.toExponential().replace(/\.|e.*/g, '').length;
  return digits > LEDGER_DIGITS ? 0 : Math.floor(amount / price);
}

const isPayable = (price: number, moments: number): boolean =>
  momentsAdded(price, moments) === moments;

/** Extensions that add up to `moments`, each of which buys all that it pays for. */
export function payableParts(price: number, moments: number): number[] {
  const parts = [];
  for (let left = moments; left > 0;) {
    // Doubling is exact in floating point, so a power of two suits any price.
    const part = isPayable(price, left) ? left : 2 ** Math.floor(Math.log2(left));
    parts.push(part);
    left -= part;
  }
  return parts;
}

/** Why evdevkit's `-m moments` goes wrong at one of these prices. An acquire buys the first. */
export function leaseProblem(
  prices: readonly number[],
  moments: number,
): { why: string; fix: string } | undefined {
  const failingPrice = (total: number): number | undefined =>
    prices.find((price) => price > 0 && !isPayable(price, total - 1));
  const price = Number.isInteger(moments) && moments > 1 ? failingPrice(moments) : undefined;
  if (price === undefined) return undefined;

  const added = momentsAdded(price, moments - 1);
  const effect =
    added === 0
      ? 'the ledger cannot hold ("Decimal precision out of range"), after the first moment is paid'
      : `the host rounds down, so that ${moments - 1} more moments are paid for and ${added} added`;
  const next = Array.from({ length: SEARCH_DISTANCE }, (_, i) => moments + i + 1).find(
    (total) => failingPrice(total) === undefined,
  );
  const inParts = 'give these prices to generate_deploy_commands, whose steps pay in parts';
  return {
    why: `With -m ${moments} at ${price} EVR, evdevkit's floating-point arithmetic gives an amount that ${effect}.`,
    fix: `${next === undefined ? 'Choose another number of moments' : `Use ${next} moments instead`}, or ${inParts}.`,
  };
}
