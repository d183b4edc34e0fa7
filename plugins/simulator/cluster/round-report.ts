import { clip } from '../../../core/index.js';
import { MAX_LOG_CHARS } from '../limits.js';
import type { RoundReport } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import type { Round } from '../scenario/schema.js';
import { decodeJson } from '../scenario/values.js';

type Status = RoundReport['status'];

const WORST_FIRST: Status[] = ['failed', 'diverged', 'violated', 'hung', 'stalled'];

/** One ledger or one read request. It keeps no files, so that a long run needs no more memory. */
export interface Step extends Pick<RoundReport, 'status' | 'ledger' | 'effect' | 'outputs'> {
  nodes: { node: number; mark: string; log: string }[];
  peerChanges: unknown[];
}

export function stepOf(
  status: Status,
  outcomes: Outcome[],
  markOf: (outcome: Outcome) => string,
): Step {
  const [first] = outcomes;
  return {
    status,
    ledger: first?.job.ledger.isReadonly ? undefined : first?.job.ledger.seqNo,
    outputs: [],
    nodes: outcomes.map((outcome) => ({
      node: outcome.job.node,
      mark: markOf(outcome),
      log: outcome.log,
    })),
    peerChanges: first?.controlMessages.map((text) => decodeJson(Buffer.from(text))) ?? [],
  };
}

/** A round of several steps shows its worst, and the outputs and logs of all. */
export function mergeSteps(
  number: number,
  round: Round,
  nodeCount: number,
  steps: Step[],
): RoundReport {
  const [shown = steps.at(-1)] = WORST_FIRST.flatMap(
    (status) => steps.findLast((step) => step.status === status) ?? [],
  );
  const ids = Array.from({ length: nodeCount }, (_, index) => index + 1);
  const partOf = (id: number, step?: Step): Step['nodes'][number] | undefined =>
    step?.nodes.find(({ node }) => node === id);
  const logs = ids
    .map((node) => ({
      node,
      text: clip(steps.map((step) => partOf(node, step)?.log).join(''), MAX_LOG_CHARS),
    }))
    .filter(({ text }) => text !== '');
  const ledger = steps.findLast((step) => step.ledger !== undefined)?.ledger;
  const peerChanges = steps.flatMap((step) => step.peerChanges);
  return {
    round: number,
    ...(round.name !== undefined && { name: round.name }),
    status: shown?.status ?? 'read',
    ...(ledger !== undefined && { ledger }),
    ...(shown?.effect && { effect: shown.effect }),
    nodes: ids.map((id) => partOf(id, shown)?.mark ?? (round.down?.includes(id) ? 'down' : '-')),
    outputs: steps.flatMap(({ outputs }) => outputs),
    ...(peerChanges.length > 0 && { peerChanges }),
    ...(logs.length > 0 && { logs }),
  };
}
