// The exit code, and the reasons for it. It is 0 only for what was seen to be well.
import { count } from '../../../web/format/text.js';
import type { ClusterReport } from '../tools/inspect-cluster.js';
import type { Check, LeaseList, Outcome } from './check.js';

export interface Verdict {
  exitCode: 0 | 1 | 2;
  /** What needs doing now. One of these outweighs anything unknown. */
  alerts: string[];
  unknown: string[];
}

type Reasons = Partial<Record<'alerts' | 'unknown', (string | false)[]>>;

/** No instance runs for these, and none was expected to. */
const GIVEN_UP = ['refused', 'terminated'];

function ofLeases(outcome: Outcome<LeaseList>, warnHours: number): Reasons {
  if ('error' in outcome) return { unknown: ['The leases could not be read.'] };
  const held = outcome.leases.filter(({ state }) => !GIVEN_UP.includes(state));
  const known = held.flatMap(({ secondsLeft }) => secondsLeft ?? []);
  const past = known.filter((seconds) => seconds <= 0).length;
  const due = known.filter((seconds) => seconds <= warnHours * 3600).length - past;
  const unknown = held.length - known.length;
  return {
    alerts: [
      // A host burns a lease as it ends, so a dead cluster looks like an empty list.
      held.length === 0 && `The tenant has no running lease on ${outcome.network}.`,
      past > 0 && `${count(past, 'lease')} ran out.`,
      due > 0 && `${count(due, 'lease')} will end within ${count(warnHours, 'hour')}.`,
    ],
    unknown: [unknown > 0 && `The expiry of ${count(unknown, 'lease')} is unknown.`],
  };
}

function ofCluster(outcome: Outcome<ClusterReport>): Reasons {
  if ('error' in outcome) return { unknown: ['The cluster could not be inspected.'] };
  return {
    alerts: [outcome.closing === false && 'The cluster is not closing ledgers.'],
    unknown: [
      outcome.closing === undefined && 'It is unknown whether ledgers are closing.',
      outcome.nodes.some(({ state }) => state === 'other-contract') &&
        'The URLs are of several contracts, and only one was judged.',
    ],
  };
}

export function verdictOf({ leases, cluster }: Check, warnHours: number): Verdict {
  const halves = [leases && ofLeases(leases, warnHours), cluster && ofCluster(cluster)];
  const gather = (kind: keyof Reasons): string[] =>
    halves.flatMap((half) => half?.[kind] ?? []).filter((reason) => reason !== false);
  const [alerts, unknown] = [gather('alerts'), gather('unknown')];
  return { exitCode: alerts.length > 0 ? 1 : unknown.length > 0 ? 2 : 0, alerts, unknown };
}
