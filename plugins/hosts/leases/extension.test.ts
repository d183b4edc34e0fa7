import { expect, test } from '@jest/globals';
import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { amountFor, parseTarget } from './extension.js';

test('an amount buys exactly its moments, fits the ledger, and wastes next to nothing', () => {
  const digits = fc.oneof(fc.bigInt(1n, 999n), fc.bigInt(1n, 10n ** 16n - 1n));
  const price = fc
    .tuple(digits, fc.integer({ min: 0, max: 20 }))
    .map(([mantissa, places]) => new Decimal(`${mantissa}e-${places}`).toFixed());
  fc.assert(
    fc.property(price, fc.integer({ min: 1, max: 45_000 }), (evr, moments) => {
      const amount = amountFor(evr, moments);
      expect(Math.floor(parseFloat(amount) / parseFloat(evr))).toBe(moments);
      expect(new Decimal(amount).precision()).toBeLessThanOrEqual(15);
      expect(new Decimal(amount).div(evr).minus(moments).toNumber()).toBeLessThan(0.0011);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

const NOW = Date.UTC(2027, 0, 1) / 1000;

test.each([
  ['2027-02-01', '2027-02-01T00:00:00Z'],
  ['2027-02-01 14:30', '2027-02-01T14:30:00Z'],
  ['2027-02-01t14:30z', '2027-02-01T14:30:00Z'],
  ['2027-02-01T14:30:00.250+02:00', '2027-02-01T12:30:01Z'],
])('%s is %s', (text, meant) => expect(parseTarget(text, NOW)).toBe(Date.parse(meant) / 1000));

test.each([
  ['2027-02-30', /not an ISO date/],
  ['02/03/2027', /not an ISO date/],
  ['24', /not an ISO date/],
  ['2026-12-31', /has passed/],
  ['2072-01-01', /over 5 years/],
])('%s is refused', (text, why) => expect(() => parseTarget(text, NOW)).toThrow(why));
