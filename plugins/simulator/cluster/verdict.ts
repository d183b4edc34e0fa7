import type { CoverageReport, Divergence, Problem, Verdict, Violation } from '../report.js';

type Kind = Problem['kind'];

/** The verdict that each kind of problem forces. The others are only reported. */
const VERDICTS: Partial<Record<Kind, Verdict>> = {
  'cannot-start': 'failed',
  'missing-package': 'failed',
  unread: 'failed',
  limit: 'failed',
  migration: 'failed',
  expectation: 'failed',
  exited: 'failed',
  'always-throws': 'failed',
  'no-force-terminate': 'hung',
  'live-timer': 'hung',
  'npl-wait': 'hung',
  timeout: 'hung',
  blocked: 'inconclusive',
  'cut-short': 'inconclusive',
  stalled: 'inconclusive',
  untested: 'inconclusive',
  unreached: 'inconclusive',
  'unverified-sql': 'inconclusive',
  unjudged: 'inconclusive',
};

// A hang or a blocked call explains a missed expectation, so the miss comes after them.
const RANKING: Kind[] = [
  ...(['unread', 'missing-package', 'cannot-start', 'limit', 'migration'] as const),
  ...(['timeout', 'live-timer', 'npl-wait', 'no-force-terminate'] as const),
  ...(['blocked', 'cut-short', 'exited', 'always-throws', 'expectation', 'stalled'] as const),
  ...(['unjudged', 'unreached', 'untested', 'unverified-sql'] as const),
];

const UNFINISHED: Kind[] = ['missing-package', 'limit', 'timeout', 'live-timer', 'npl-wait'];

/** The process did not finish its work, so there is nothing to compare. */
export const stopsLedger = ({ kind }: { kind: Kind }): boolean => UNFINISHED.includes(kind);

/** It is about the run as a whole, and not about one of its rounds. */
export const isGap = ({ kind }: { kind: Kind }): boolean =>
  ['untested', 'always-throws', 'unreached'].includes(kind);

export const verdictOf = ({ kind }: { kind: Kind }): Verdict | undefined => VERDICTS[kind];

const placeOf = ({ file, line }: { file?: string; line?: number }): string =>
  file === undefined ? '' : ` at ${file}:${line}`;

const causeOf = ({ causes: [cause] }: Divergence): string =>
  cause ? ` Cause: ${cause.source}${placeOf(cause)}.` : '';

export interface Facts {
  problems: readonly Problem[];
  /** The first, and then the one that stopped the ledger, if that came later. */
  divergences: readonly Divergence[];
  violation?: Violation;
  /** How many the nodes agreed on. */
  ledgers: number;
  coverage: CoverageReport;
  /** Whether the checker was asked what it flags. */
  isChecked: boolean;
}

function explainProblem(worst: Problem, thrown?: Problem): string {
  const place = placeOf(worst);
  const round = isGap(worst) || worst.round === 0 ? '' : `Round ${worst.round}`;
  const where = round ? `${round}${place}: ` : place && `At ${worst.file}:${worst.line}: `;
  // A throw is the usual reason for an output that never came.
  const isExplained = thrown && ['untested', 'expectation', 'always-throws'].includes(worst.kind);
  const why = isExplained ? ` In round ${thrown.round}, ${throwOf(thrown)}` : '';
  return where + worst.message + why;
}

const throwOf = (thrown: Problem): string =>
  `the contract threw${placeOf(thrown)}: ${thrown.message}`;

export function judge(facts: Facts): { verdict: Verdict; summary: string } {
  const { problems, violation, ledgers, coverage, isChecked } = facts;
  const [divergence, fork] = facts.divergences;
  if (divergence) {
    const { round, kind, explanation } = divergence;
    const first = `The nodes' ${kind} differs in round ${round}. ${explanation}${causeOf(divergence)}`;
    const later = fork
      ? ` Then the ledger forks and stops, in round ${fork.round}.${causeOf(fork)}`
      : '';
    return { verdict: 'diverged', summary: first + later };
  }
  if (violation) {
    const { invariant, round, message } = violation;
    const summary = `The invariant ${invariant} is broken in round ${round}: ${message}`;
    return { verdict: 'violated', summary: /[.!?]$/.test(summary) ? summary : `${summary}.` };
  }
  const [worst] = RANKING.flatMap((kind) => problems.filter((problem) => problem.kind === kind));
  const thrown = problems.find(({ kind }) => kind === 'threw' || kind === 'crashed');
  if (worst)
    return { verdict: verdictOf(worst) ?? 'inconclusive', summary: explainProblem(worst, thrown) };
  const { covered, total } = coverage;
  const sentences = [
    `The nodes agreed on ${ledgers} ledger(s), which ran ${covered} of ${total} lines.`,
    !isChecked && 'Whether code that check_determinism flags ran was not looked at.',
    thrown && `But ${throwOf(thrown)}`,
  ];
  return { verdict: 'agreed', summary: sentences.filter(Boolean).join(' ') };
}
