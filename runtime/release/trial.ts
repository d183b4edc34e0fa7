// Starts new code on the state, and keeps nothing of it.
import type { RoundContext } from '../round.js';
import type { Files } from './bundle.js';
import { Guard, THROWS } from './guard.js';
import { compile, load } from './load.js';
import { LAUNCHER, type Failure, type Prepared, type Program } from './program.js';

const MAX_DETAIL_LENGTH = 2000;
export const NOT_A_RELEASE: Failure = {
  code: 'not-a-release',
  error: 'It is no contract of this runtime, or its entry does not call handOver.',
};
export const NOT_UPGRADABLE: Failure = {
  code: 'not-upgradable',
  error:
    'Its config has no "liveUpgrade", so it could never be replaced. Name keys there, or set it to false.',
};

export function isFailure(result: Prepared | Failure): result is Failure {
  return 'code' in result;
}

export function describe(cause: unknown): string {
  try {
    return String((cause as Error | undefined)?.stack ?? cause).slice(0, MAX_DETAIL_LENGTH);
  } catch {
    return 'It threw something that has no text.';
  }
}

/** `start` gives the code, and may throw. */
export async function tryProgram(
  start: () => Program | undefined,
  ctx: RoundContext,
): Promise<Prepared | Failure> {
  const guard = new Guard();
  let result: Prepared | Failure;
  try {
    const program = guard.whileLoading(start);
    result = program && !guard.breach ? await program.prepare(ctx) : NOT_A_RELEASE;
  } catch (cause) {
    guard.breach ??= { ...THROWS, cause };
    result = guard.breach;
  }
  // A promise that was rejected with nobody waiting shows itself only now.
  await new Promise((resolve) => setImmediate(resolve));
  guard.lift();
  return guard.breach ?? result;
}

export async function tryBundle(files: Files, ctx: RoundContext): Promise<Prepared | Failure> {
  for (const [name, bytes] of files) {
    try {
      if (/\.c?js$/.test(name)) compile(name, bytes);
    } catch (cause) {
      return { code: 'syntax-error', error: `${name} is not valid CommonJS.`, cause };
    }
  }
  // Another kind of contract would start by itself, so it is not even run.
  const mayHandOver = [...files.values()].some((bytes) => bytes.includes(LAUNCHER));
  if (!mayHandOver) return NOT_A_RELEASE;
  const result = await tryProgram(() => load(files), ctx);
  return isFailure(result) || result.policy !== undefined ? result : NOT_UPGRADABLE;
}
