import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { coreTypes } from 'ripple-binary-codec';
import { leaseProblem, momentsAdded, payableParts } from './lease.js';

const EVR = { currency: 'EVR', issuer: 'rEvernodee8dJLaFsujS6q1EiXvZYmHXr8' };

/** Sends evdevkit's amount through the ledger's real codec, and divides as the host does. */
function boughtOnLedger(price, moments) {
  try {
    const { value } = coreTypes.Amount.from({ ...EVR, value: String(moments * price) }).toJSON();
    return Math.floor(parseFloat(value) / price);
  } catch (error) {
    expect(error.message).toMatch(/Decimal precision out of range/);
    return 0;
  }
}

const price = fc
  .tuple(fc.integer({ min: 1, max: 99_999 }), fc.integer({ min: 0, max: 9 }))
  .map(([digits, places]) => Number(`${digits}e-${places}`));
const moments = fc.integer({ min: 2, max: 9000 });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 14, numRuns: 1500 });

test.each([
  [0.01, 29, 28],
  [0.01, 30, 30],
  [0.01, 58, 57],
  [0.1, 3, 0],
  [0.000589, 1, 1],
])('at %d EVR, paying for %d moments adds %d', (evr, paidFor, added) => {
  expect(momentsAdded(evr, paidFor)).toBe(added);
});

test('says what is lost, and what to lease instead', () => {
  expect(leaseProblem([1, 0.01], 30)).toEqual({
    why: expect.stringMatching(/at 0\.01 EVR.* 29 more moments are paid for and 28 added/),
    fix: expect.stringMatching(/^Use 31 moments/),
  });
});

test.each([
  [[], 30],
  [[0, NaN], 30],
  [[0.1], 1],
  [[0.1], 4.5],
])('has nothing to say of prices %j for %d moments', (prices, total) => {
  expect(leaseProblem(prices, total)).toBeUndefined();
});

test('a lease is called payable exactly when it buys every moment, and so is the advice', () => {
  check(fc.array(price, { minLength: 1, maxLength: 3 }), moments, (prices, total) => {
    const buysAll = (count) => prices.every((evr) => boughtOnLedger(evr, count - 1) === count - 1);
    const problem = leaseProblem(prices, total);
    expect(problem === undefined).toBe(buysAll(total));
    if (problem) expect(buysAll(Number(/\d+/.exec(problem.fix)))).toBe(true);
  });
});

test('the parts of an extension buy exactly its moments', () => {
  check(price, moments, (evr, total) => {
    const parts = payableParts(evr, total);
    expect(parts.map((part) => boughtOnLedger(evr, part))).toEqual(parts);
    expect(parts.reduce((sum, part) => sum + part)).toBe(total);
  });
});
