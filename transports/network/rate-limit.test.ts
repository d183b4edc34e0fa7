import { afterEach, expect, jest, test } from '@jest/globals';
import { RateLimit } from './rate-limit.js';

afterEach(() => jest.useRealTimers());

test("each client's minute starts at its first call", () => {
  jest.useFakeTimers();
  const limit = new RateLimit(2);
  const waitOf = (seconds) => expect.objectContaining({ hint: `Try again in ${seconds} s.` });
  limit.charge('early', 2);
  jest.advanceTimersByTime(45_000);
  limit.charge('late', 2);
  expect(() => limit.charge('early')).toThrow(waitOf(15));
  jest.advanceTimersByTime(15_000);
  limit.charge('early', 2);
  expect(() => limit.charge('early')).toThrow(waitOf(60));
  expect(() => limit.charge('late')).toThrow(waitOf(45));
});
