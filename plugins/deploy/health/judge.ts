// From what was seen to a verdict that claims no more.
import { count } from '../../../web/format/text.js';
import { DEFAULT_THRESHOLD, failuresSurvived, votesNeeded } from '../../hotpocket/index.js';
import type { ClusterQuorum, ClusterReport, NodeReport } from '../tools/inspect-cluster.js';
import type { Forks } from './forks.js';
import { findProblems, problemsOfUrls, type Findings } from './problems.js';
import { notesOn, summarise } from './summary.js';
import type { Watch } from './watch.js';
import { countDistinct, groupsOf, highest, WatchedNode } from './watched-node.js';

export interface Observation {
  /** One for each URL. */
  entries: readonly (WatchedNode | NodeReport)[];
  watched: Watch;
  forks: Forks;
  threshold?: number;
}

type Standing = Pick<NodeReport, 'state' | 'detail'>;

export const unreachable = (nodes: NodeReport[]): ClusterReport => ({
  status: 'unreachable',
  summary: 'No node could be read, so it is unknown whether ledgers are closing.',
  problems: problemsOfUrls(nodes),
  nodes,
  notes: [],
});

function standingOf(node: WatchedNode, tip: number, { watched, forks }: Observation): Standing {
  if (node.port.failure) return node.port.failure;
  const fork = forks.forked.get(node);
  if (fork !== undefined)
    return { state: 'forked', detail: `Its ledger ${fork} has another hash.` };
  if (node.ledger < Math.min(watched.dueLedger, tip))
    return { state: 'behind', detail: `${count(tip - node.ledger, 'ledger')} behind.` };
  if (watched.isMoving === false) return { state: 'stopped' };
  return { state: node.isSynced ? 'ok' : 'out-of-sync' };
}

function markDuplicates(nodes: NodeReport[]): NodeReport[] {
  return nodes.map((node) => {
    const { publicKey, state } = node;
    const first = nodes.find((other) => other.publicKey === publicKey && other.state === state);
    return publicKey && first && first !== node && state !== 'forked'
      ? { ...node, state: 'duplicate', detail: `The same node as ${first.url}.` }
      : node;
  });
}

/** A node that has forked, or that runs ahead of a majority which waits, is not the cluster. */
function isClusterMoving(agreeing: readonly WatchedNode[], spare: number): boolean {
  const before = Math.max(...agreeing.map(({ firstLedger }) => firstLedger));
  const moving = countDistinct(agreeing.filter(({ ledger }) => ledger > before));
  // With `desync`, a node says itself that the others have gone on.
  const waiting = agreeing.filter(
    ({ ledger, firstLedger, status }) => ledger === firstLedger && status.voteStatus !== 'desync',
  );
  return moving > 0 && countDistinct(waiting) <= Math.max(moving, spare);
}

function isClosing(
  { watched, nodes, live, unl, quorum }: Findings,
  agreeing: readonly WatchedNode[],
): boolean | undefined {
  const spare = failuresSurvived(unl.length, quorum.threshold);
  if (watched.isMoving === undefined) return undefined;
  if (watched.isMoving) return isClusterMoving(agreeing, spare) || undefined;
  // Nodes that stand still show a stop only if the rest of the UNL is too few to go on.
  const members = live.filter(({ publicKey }) => unl.includes(publicKey));
  const missesVotes = members.some(({ status }) => status.voteStatus === 'unreliable');
  const lost = missesVotes ? nodes.filter(({ state }) => state === 'down').length : 0;
  return countDistinct(members) + Math.min(lost, quorum.notSeen) > spare ? false : undefined;
}

function quorumOf(
  unl: readonly string[],
  nodes: readonly NodeReport[],
  live: readonly WatchedNode[],
  threshold: number,
): ClusterQuorum {
  const needed = votesNeeded(unl.length, threshold);
  const inStep = countDistinct(
    nodes.filter(({ state, inUnl }) => inUnl && (state === 'ok' || state === 'stopped')),
  );
  const notSeen = unl.filter((key) => !live.some(({ publicKey }) => publicKey === key)).length;
  const mayVote = Math.max(0, notSeen - nodes.filter(({ state }) => state === 'down').length);
  const [least, most] = [inStep, inStep + mayVote].map((votes) => Math.max(0, votes - needed));
  return {
    threshold,
    votesNeeded: needed,
    inStep,
    notSeen,
    survivesFailures: least === most ? least : undefined,
  };
}

export function judge(observation: Observation): ClusterReport {
  const { entries, watched, forks, threshold } = observation;
  const live = entries
    .filter((entry) => entry instanceof WatchedNode)
    .filter((node) => node.isLive);
  const agreeing = live.filter((node) => !forks.forked.has(node));
  const candidates = agreeing.length > 0 ? agreeing : live;
  const tip = highest(candidates)?.ledger ?? 0;
  const current = candidates.filter(({ ledger }) => ledger >= Math.min(watched.dueLedger, tip));
  const unl = groupsOf(current, ({ status }) => status.currentUnl.join())[0]?.[0]?.status
    .currentUnl;

  const nodes = markDuplicates(
    entries.map((entry) => {
      if (!(entry instanceof WatchedNode)) return entry;
      const { url, ledger, publicKey, status } = entry;
      return {
        ...{ url, ledger, publicKey, hash: status.ledgerHash },
        ...standingOf(entry, tip, observation),
        ...(entry.isLive && { voteStatus: status.voteStatus, peers: status.peers }),
        inUnl: unl?.includes(publicKey),
      };
    }),
  );
  if (!unl) return unreachable(nodes);

  const quorum = quorumOf(unl, nodes, live, threshold ?? DEFAULT_THRESHOLD);
  const findings: Findings = { watched, nodes, live, tip, unl, quorum };
  const closing = (findings.closing = isClosing(findings, agreeing));
  if (!closing) quorum.survivesFailures = closing === false ? 0 : undefined;
  const problems = findProblems(findings);
  return {
    status: closing === false ? 'stopped' : problems.length > 0 ? 'degraded' : 'healthy',
    summary: summarise(findings),
    ...{ closing, problems, nodes, unl, quorum },
    roundTimeMs: watched.roundTimeMs,
    notes: notesOn(findings, forks, threshold === undefined),
  };
}
