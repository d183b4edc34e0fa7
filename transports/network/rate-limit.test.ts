import { afterEach, expect, jest, test } from '@jest/globals';
import { RateLimit } from './rate-limit.js';

afterEach(() => jest.useRealTimers());

test("each client's minute starts at its first call", async () => {
  jest.useFakeTimers();
  const limit = new RateLimit(2);
  const waitOf = (seconds) => expect.objectContaining({ hint: `Try again in ${seconds} s.` });
  await limit.charge('early', 2);
  jest.advanceTimersByTime(45_000);
  await limit.charge('late', 2);
  await expect(limit.charge('early')).rejects.toEqual(waitOf(15));
  jest.advanceTimersByTime(15_000);
  await limit.charge('early', 2);
  await expect(limit.charge('early')).rejects.toEqual(waitOf(60));
  await expect(limit.charge('late')).rejects.toEqual(waitOf(45));
});
