import { expect, test } from '@jest/globals';
import { keyOf } from '../testing.js';
import { readPolicy } from './policy.js';

const [a, b] = ['a', 'b'].map(keyOf);
const read = (change) =>
  readPolicy({ keys: [a, b], threshold: 2, delayLedgers: 10, ...change }, 'liveUpgrade');

test('a key counts once however it is written, and numbers may be text', () => {
  expect(read({ keys: [a, ` ${a.toUpperCase()}`, b], delayLedgers: '10' })).toEqual(read({}));
});

test.each([
  [{ threshold: 3 }, '"liveUpgrade.threshold" must be at most 2'],
  [{ keys: [a, a.toUpperCase()] }, 'at most 1, the number of different keys'],
  [{ keys: [] }, 'at most 0'],
  [{ threshold: 0 }, '"liveUpgrade.threshold" must be a whole number from 1'],
  [{ delayLedgers: 0 }, '"liveUpgrade.delayLedgers" must be a whole number from 1'],
  [{ delayLedgers: undefined }, '"liveUpgrade.delayLedgers"'],
  [{ delay: 5 }, 'no other fields than keys, threshold, delayLedgers'],
  [{ keys: [a, 'rAddress'] }, '"liveUpgrade.keys[1]" must be a HotPocket public key'],
])('%j is refused', (change, reason) => {
  expect(() => read(change)).toThrow(reason);
});
