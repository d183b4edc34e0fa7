import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { failuresSurvived, needsMajority, votesNeeded } from './consensus.js';

test.each([
  [3, 80, 3, 0, true],
  [5, 80, 4, 1, true],
  [3, 66, 2, 1, true],
  [3, 67, 3, 0, true],
  [4, 50, 2, 2, false],
])('%i nodes at %i need %i votes and survive %i', (nodes, threshold, ...expected) => {
  const figures = [votesNeeded, failuresSurvived, needsMajority].map((of) => of(nodes, threshold));
  expect(figures).toEqual(expected);
});

test('the votes needed are the fewest that reach the threshold', () => {
  const [nodes, percent] = [fc.integer({ min: 1, max: 1000 }), fc.integer({ min: 1, max: 100 })];
  const property = fc.property(nodes, percent, (size, threshold) => {
    const votes = votesNeeded(size, threshold);
    return votes * 100 >= threshold * size && (votes - 1) * 100 < threshold * size;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
