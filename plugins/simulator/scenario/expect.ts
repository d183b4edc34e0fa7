import { clip } from '../../../core/index.js';
import type { Output } from '../report.js';
import { userKey } from './keys.js';
import { fillKeys, isRecord } from './values.js';

const show = (value: unknown): string => clip(JSON.stringify(value) ?? 'nothing', 300);

/** Where `actual` first departs from `expected`, of which objects name only some fields. */
export function findMismatch(expected: unknown, actual: unknown, at = ''): string | undefined {
  const isSameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isRecord(expected) && isRecord(actual);
  if (!isSameShape) {
    if (expected === actual) return undefined;
    return `expected ${show(expected)}${at && ` at ${at.slice(1)}`}, got ${show(actual)}`;
  }
  for (const [key, item] of Object.entries(expected as object)) {
    const found: unknown = Object.getOwnPropertyDescriptor(actual, key)?.value;
    const mismatch = findMismatch(item, found, `${at}.${key}`);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** One sentence for each user whose outputs are not the expected ones. */
export function checkExpectations(expected: Output[], actual: Output[]): string[] {
  if (expected.length === 0 && actual.length > 0) {
    return [`Expected no outputs, got ${show(actual)}.`];
  }
  return [...new Set(expected.map(({ user }) => user))].flatMap((name) => {
    const key = userKey(name);
    const dataOf = (outputs: Output[]): unknown[] =>
      outputs.filter(({ user }) => userKey(user) === key).map(({ data }) => data);
    const [wanted, got] = [fillKeys(dataOf(expected)), dataOf(actual)];
    if (wanted.length !== got.length) {
      return `Expected ${wanted.length} output(s) for ${name}, got ${got.length}: ${show(got)}.`;
    }
    return wanted.flatMap((data, index) => {
      const mismatch = findMismatch(data, got[index]);
      if (!mismatch) return [];
      const whole = isRecord(data) && isRecord(got[index]) ? `, in ${show(got[index])}` : '';
      return `Output ${index + 1} for ${name}: ${mismatch}${whole}.`;
    });
  });
}
