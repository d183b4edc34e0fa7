// What a ledger that has run looks like, and whether the cluster can go on from it.
import { isUnfinished, type Closed } from '../cluster/engine.js';
import { explainSplit } from '../cluster/explain.js';
import { ProblemList } from '../cluster/problems.js';
import { stopsLedger, verdictOf } from '../cluster/verdict.js';
import type { Ledger } from '../invariants/invariants.js';
import { INVARIANTS_FILE } from '../project/project.js';
import type { Fault, Outcome } from '../runtime/job.js';
import type { Build } from './build.js';
import type { LedgerView, Place, Trouble } from './view.js';

const isFatal = (fault: Fault): boolean =>
  stopsLedger(fault) || fault.kind === 'cannot-start' || verdictOf(fault) === 'hung';

const statusOf = (fault: Fault): 'hung' | 'failed' =>
  verdictOf(fault) === 'hung' ? 'hung' : 'failed';

function placeOfInvariant({ engine }: Build, name: string): Place {
  const lines = engine.project.read(INVARIANTS_FILE)?.toString().split('\n') ?? [];
  const index = lines.findIndex((line) => line.split(/[^\w$]+/).includes(name));
  const file = engine.project.pathOf(INVARIANTS_FILE);
  return index < 0 ? { file } : { file, line: index + 1, code: lines[index]?.trim() };
}

/** `history` ends with this ledger. */
export async function findTrouble(
  build: Build,
  closed: Closed,
  history: readonly Ledger[],
): Promise<Trouble | undefined> {
  const { outcomes, vote, after } = closed;
  const ledger = after.chain.seqNo;
  const fault = outcomes.flatMap(({ faults }) => faults).find(isFatal);
  if (fault && (isUnfinished(outcomes) || !vote?.split)) {
    const causes = [{ source: fault.kind, ...build.engine.locator.locate(fault.frames ?? []) }];
    return { status: statusOf(fault), ledger, summary: fault.message, causes };
  }
  if (vote?.split) {
    const { kind, explanation, diff, causes } = await explainSplit(build.engine, vote.split);
    return {
      status: 'diverged',
      ledger,
      summary: `The nodes' ${kind} differs. A real cluster would not pause. ${explanation}`,
      diff,
      causes,
    };
  }
  const broken = vote?.state && (await build.invariants?.check(vote.state, history, after.world));
  if (!broken) return undefined;
  const summary = `The invariant ${broken.invariant} is broken: ${broken.message}`;
  const causes = [{ source: 'invariant', ...placeOfInvariant(build, broken.invariant) }];
  return { status: 'violated', ledger, summary, causes };
}

/** Nodes mostly log the same, so each text is given once. */
function logsOf(outcomes: readonly Outcome[]): LedgerView['logs'] {
  return [...new Set(outcomes.map(({ log }) => log))].filter(Boolean).map((text) => ({
    nodes: outcomes.filter(({ log }) => log === text).map(({ job }) => job.node),
    text,
  }));
}

export function viewOfLedger(
  { engine }: Build,
  closed: Closed,
  trouble?: Trouble,
): Omit<LedgerView, 'id'> {
  const { outcomes, vote, after, notes } = closed;
  const problems = new ProblemList(engine.locator);
  for (const outcome of outcomes) problems.addFaults(outcome, 0);
  const markOf = (node: number): string => {
    const outcome = outcomes.find(({ job }) => job.node === node);
    const fault = outcome?.faults.find(isFatal);
    const group = vote?.groups.findIndex((each) => each.some(({ job }) => job.node === node)) ?? -1;
    if (fault) return statusOf(fault);
    return group >= 0 ? String.fromCharCode(65 + group) : outcome ? '-' : 'down';
  };
  return {
    ledger: after.chain.seqNo,
    status: trouble?.status ?? 'agreed',
    nodes: engine.nodes.map(({ node }) => markOf(node)),
    inputs: (outcomes[0]?.job.ledger.users ?? []).flatMap(({ name, inputs }) =>
      inputs.map(({ data }) => ({ user: name, data })),
    ),
    outputs: closed.outputs,
    logs: logsOf(outcomes),
    problems: [...notes, ...problems.all].map(
      ({ message, file, line }: Place & { message: string }) => ({ message, file, line }),
    ),
  };
}
