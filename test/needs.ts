import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from '@jest/globals';

/** The full path of the first of these programs that is on PATH. */
export const findProgram = (...names) =>
  names
    .flatMap((name) =>
      (process.env.PATH ?? '').split(path.delimiter).map((dir) => path.join(dir, name)),
    )
    .find((file) => existsSync(file));

/** A `describe` for tests that need something beyond npm: skipped without it, failed under CI. */
export function describeNeeding(what, isPresent) {
  if (isPresent) return describe;
  return (title) => {
    const reason = `${title}: needs ${what}, which is not installed`;
    if (process.env.CI) {
      test(reason, () => Promise.reject(new Error(reason)));
    } else {
      process.stderr.write(`Skipped. ${reason}\n`);
      test.skip(reason, () => undefined);
    }
  };
}
