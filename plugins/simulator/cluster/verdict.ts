import type { Divergence, Problem, Verdict } from '../report.js';

type Kind = Problem['kind'];

/** The verdict that each kind of problem forces. The others are only reported. */
const VERDICTS: Partial<Record<Kind, Verdict>> = {
  'cannot-start': 'failed',
  'missing-package': 'failed',
  unread: 'failed',
  limit: 'failed',
  expectation: 'failed',
  'no-force-terminate': 'hung',
  'live-timer': 'hung',
  'npl-wait': 'hung',
  timeout: 'hung',
  blocked: 'inconclusive',
  'cut-short': 'inconclusive',
  stalled: 'inconclusive',
  untested: 'inconclusive',
  'unverified-sql': 'inconclusive',
};

// A hang or a blocked call explains a missed expectation, so the miss comes after them.
const RANKING: Kind[] = [
  ...(['unread', 'missing-package', 'cannot-start', 'limit'] as const),
  ...(['timeout', 'live-timer', 'npl-wait', 'no-force-terminate'] as const),
  ...(['blocked', 'cut-short', 'expectation', 'stalled', 'untested', 'unverified-sql'] as const),
];

const UNFINISHED: Kind[] = ['missing-package', 'limit', 'timeout', 'live-timer', 'npl-wait'];

/** The process did not finish its work, so there is nothing to compare. */
export const stopsLedger = ({ kind }: { kind: Kind }): boolean => UNFINISHED.includes(kind);

export const verdictOf = ({ kind }: { kind: Kind }): Verdict | undefined => VERDICTS[kind];

const placeOf = ({ file, line }: { file?: string; line?: number }): string =>
  file === undefined ? '' : ` at ${file}:${line}`;

const causeOf = ({ causes: [cause] }: Divergence): string =>
  cause ? ` Cause: ${cause.source}${placeOf(cause)}.` : '';

export function judge(
  problems: readonly Problem[],
  [divergence, fork]: readonly Divergence[],
  agreedLedgers: number,
): { verdict: Verdict; summary: string } {
  if (divergence) {
    const { round, kind, explanation } = divergence;
    const first = `The nodes' ${kind} differs in round ${round}. ${explanation}${causeOf(divergence)}`;
    const later = fork
      ? ` Then the ledger forks and stops, in round ${fork.round}.${causeOf(fork)}`
      : '';
    return { verdict: 'diverged', summary: first + later };
  }
  const [worst] = RANKING.flatMap((kind) => problems.filter((problem) => problem.kind === kind));
  const thrown = problems.find(({ kind }) => kind === 'threw' || kind === 'crashed');
  const throwing = thrown && `the contract threw${placeOf(thrown)}: ${thrown.message}`;
  if (worst) {
    // A throw is the usual reason for an output that never came.
    const isExplained = throwing && (worst.kind === 'untested' || worst.kind === 'expectation');
    const where =
      worst.kind === 'untested' || worst.kind === 'unread'
        ? ''
        : `Round ${worst.round}${placeOf(worst)}: `;
    const summary = where + worst.message;
    return {
      verdict: verdictOf(worst) ?? 'inconclusive',
      summary: isExplained ? `${summary} In round ${thrown.round}, ${throwing}` : summary,
    };
  }
  const caveat = throwing ? ` But ${throwing}` : '';
  return { verdict: 'agreed', summary: `The nodes agreed on ${agreedLedgers} ledger(s).${caveat}` };
}
