import { expect, test } from '@jest/globals';
import { Turns } from './turns.js';

test('runs no more at once than it has turns, and a failure frees its turn', async () => {
  const turns = new Turns(2);
  let [running, most] = [0, 0];
  const work = async () => {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    throw new Error('done');
  };
  const results = await Promise.allSettled([1, 2, 3, 4, 5].map(() => turns.take(work)));
  expect([most, results.map(({ reason }) => reason.message)]).toEqual([2, Array(5).fill('done')]);
});
