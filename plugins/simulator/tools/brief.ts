import type { BriefContext } from '../../../core/index.js';
import { MEND_UNREAD } from '../../hotpocket/index.js';
import type { Report, RoundReport, Verdict } from '../report.js';
import type { FuzzReport } from '../search/schema.js';

const PROBLEMS = 5;
const UNCOVERED = 5;
const ROUNDS = 10;
const OUTPUTS = 10;

const TO_MEND: Record<Exclude<Verdict, 'agreed'>, string> = {
  diverged: 'Mend the line that `divergence.causes` names.',
  violated: 'Mend the contract so that the invariant in `violation` holds.',
  hung: 'Mend what `problems` names.',
  failed: 'Mend what `problems` names.',
  inconclusive:
    'See `problems` for what was not tested, and add rounds that reach it to scenario.json.',
};

function briefReport(report: Report | FuzzReport, { cut }: BriefContext, then: string): object {
  const { verdict, summary, unread, divergence, violation, problems, coverage, ...rest } = report;
  const next = verdict === 'agreed' ? then : `${TO_MEND[verdict]} ${then}`;
  return {
    verdict,
    summary,
    next: unread ? MEND_UNREAD : next,
    unread,
    divergence,
    violation,
    problems: cut.first('problems', problems, PROBLEMS),
    coverage: { ...coverage, uncovered: cut.first('uncovered', coverage.uncovered, UNCOVERED) },
    ...rest,
  };
}

/** The rounds that went wrong, and the last of those that the caller sent to see their outputs. */
function roundsOfNote({ rounds, problems }: Report, { input, cut }: BriefContext): RoundReport[] {
  const troubled = rounds.filter(
    ({ round, status }) =>
      !['agreed', 'read'].includes(status) || problems.some((each) => each.round === round),
  );
  const wanted = new Set([...troubled, ...(input.rounds ? rounds.toReversed() : [])]);
  const kept = [...wanted].slice(0, ROUNDS).sort((a, b) => a.round - b.round);
  cut.count('rounds', rounds.length - kept.length);
  return kept.map((round) => ({ ...round, outputs: cut.first('outputs', round.outputs, OUTPUTS) }));
}

export function briefSimulation(report: Report, context: BriefContext): object {
  const onward = report.rehearsal
    ? 'The upgrade keys can now propose it: see docs/live-upgrade.md.'
    : 'Call fuzz_contract.';
  const then = report.verdict === 'agreed' ? onward : 'Then call this again.';
  return { ...briefReport(report, context, then), rounds: roundsOfNote(report, context) };
}

export function briefSearch(
  report: FuzzReport & { written?: string[] },
  context: BriefContext,
): object {
  const [saved] = report.written ?? [];
  if (saved) {
    const replay = `Then call simulate_cluster with scenario "${saved}", and search again.`;
    return briefReport(report, context, replay);
  }
  if (report.verdict !== 'agreed') return briefReport(report, context, 'Then search again.');
  const preflight = context.hasTool('check_deployment') ? ', and call check_deployment' : '';
  return briefReport(report, context, `Run \`npm install && npm run build\`${preflight}.`);
}
