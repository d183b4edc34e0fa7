import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { until } from '../../test/serve.js';
import { CacheProvider } from './cache.js';

const MINUTE = { ttlMs: 60_000 };
const newCache = (maxBytes = 100_000) => new CacheProvider(maxBytes).namespace('test');

test('a value expires, and a time to live of 0 stores nothing', async () => {
  const cache = newCache();
  await Promise.all([
    cache.set('brief', 1, 30),
    cache.set('none', 1, 0),
    cache.set('kept', 0, 60_000),
  ]);
  await until(async () => (await cache.get('brief')) === undefined);
  expect([await cache.get('none'), await cache.get('kept')]).toEqual([undefined, 0]);
  await cache.delete('kept');
  expect(await cache.get('kept')).toBeUndefined();
});

test('past its size, the least recently used value goes', async () => {
  const cache = newCache(2500);
  for (const key of ['a', 'b', 'c']) {
    await cache.set(key, key.repeat(1000), 60_000);
    await cache.get('a');
  }
  const firstLetters = await Promise.all(
    ['a', 'b', 'c'].map(async (key) => (await cache.get(key))?.[0]),
  );
  expect(firstLetters).toEqual(['a', undefined, 'c']);
});

test('callers that miss together share one load, and a failure is not kept', async () => {
  const cache = newCache();
  let loads = 0;
  const load = async () => (++loads === 1 ? Promise.reject(new Error('down')) : loads);
  const burst = () =>
    Promise.allSettled(Array.from({ length: 50 }, () => cache.getOrLoad('k', MINUTE, load)));
  expect(new Set((await burst()).map(({ reason }) => reason.message))).toEqual(new Set(['down']));
  expect(new Set((await burst()).map(({ value }) => value))).toEqual(new Set([2]));
  expect(await cache.getOrLoad('k', MINUTE, load)).toBe(2);
});

test('a load is aborted only when its last caller leaves', async () => {
  const cache = newCache();
  const callers = [new AbortController(), new AbortController()];
  let loadSignal;
  const load = (signal) =>
    once((loadSignal = signal), 'abort').then(() => Promise.reject(signal.reason));
  const [first, second] = callers.map(({ signal }) =>
    cache.getOrLoad('k', { ...MINUTE, signal }, load),
  );
  await until(() => loadSignal);
  callers[0].abort(new Error('first left'));
  await expect(first).rejects.toThrow('first left');
  expect(loadSignal.aborted).toBe(false);
  callers[1].abort(new Error('second left'));
  await expect(second).rejects.toThrow('second left');
  expect(loadSignal.aborted).toBe(true);
  expect(await cache.getOrLoad('k', MINUTE, async () => 'fresh')).toBe('fresh');
});
