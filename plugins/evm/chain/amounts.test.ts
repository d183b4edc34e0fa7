import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatUnits, maxUint256 } from 'viem';
import { parseAmount, parseNative } from './amounts.js';
import { findNetwork } from './find-network.js';

const USDC = { decimals: 6, symbol: 'USDC' };
const units = fc.bigInt({ min: 0n, max: maxUint256 });
const decimals = fc.integer({ min: 0, max: 36 });

test.each([
  [' .5 ', 500_000n],
  ['1.', 1_000_000n],
  ['1e-6', 1n],
  ['2.500000000', 2_500_000n],
  ['3 usdc', 3_000_000n],
])('%j is %d units', (text, expected) => {
  expect(parseAmount(text, USDC)).toBe(expected);
});

test.each([
  '',
  '.',
  '-0.1',
  '1,5',
  '1,000',
  '1 000',
  '0x10',
  '1 ETH',
  'all',
  'NaN',
  '1e-7',
  '1e999',
])('%j is refused', (text) => {
  expect(() => parseAmount(text, USDC)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENTS' }),
  );
});

test('reads back every amount exactly, and never rounds one digit more', () => {
  const property = fc.property(units, decimals, (amount, places) => {
    expect(parseAmount(formatUnits(amount, places), { decimals: places })).toBe(amount);
    expect(() =>
      parseAmount(formatUnits(amount * 10n + 1n, places + 1), { decimals: places }),
    ).toThrow(/decimals/);
  });
  fc.assert(property, { seed: 1 });
});

test("a native amount may name its unit, but not another chain's coin", () => {
  const amounts = ['1.5 Gwei', '7wei', '2 ether'].map((text) =>
    parseNative(text, findNetwork('base')),
  );
  expect(amounts).toEqual([1_500_000_000n, 7n, 2n * 10n ** 18n]);
  expect(() => parseNative('0.5 wei', findNetwork('base'))).toThrow('decimals');
  expect(() => parseNative('2 ether', findNetwork('polygon'))).toThrow('of POL');
});
