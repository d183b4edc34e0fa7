import { isValidClassicAddress } from 'ripple-address-codec';
import { hasOneFreeSlot, type PlannedHost } from '../plan-schema.js';
import {
  DEFAULT_THRESHOLD,
  failuresSurvived,
  hasLapsed,
  leaseProblem,
  needsMajority,
  votesNeeded,
  type Finding,
} from '../../hotpocket/index.js';
import type { Plan, Quorum } from '../tools/check-deployment.js';

type Problem = Pick<Finding, 'rule' | 'severity' | 'snippet' | 'why' | 'fix'>;

const SET_THRESHOLD = 'contract.consensus.threshold in hp.cfg.override';
const PICK_HOSTS = 'Get a set from recommend_hosts with cluster_size.';

function* checkQuorum({ nodes, threshold, votesNeeded: votes }: Quorum): Generator<Problem> {
  const snippet = `${nodes} node(s), threshold ${threshold}`;
  if (nodes === 1) {
    const why = 'One node survives no failure, and its host alone decides what the state is.';
    const fix = 'Fine for a trial. For anything of value, use five nodes.';
    yield { rule: 'no-fault-tolerance', severity: 'medium', snippet, why, fix };
  } else if (votes === nodes) {
    const why = `The cluster survives no failure: it needs ${votes} of ${nodes} votes, so one host going down or one lease ending stops it.`;
    const fix = `Use five nodes at threshold 80, or at least three with ${SET_THRESHOLD} set to 66.`;
    yield { rule: 'no-fault-tolerance', severity: 'high', snippet, why, fix };
  } else if (!needsMajority(nodes, threshold)) {
    const why = `${votes} of ${nodes} votes is no majority: two groups could each close their own ledger.`;
    const fix = `Set ${SET_THRESHOLD} to 66 or more.`;
    yield { rule: 'no-majority', severity: 'high', snippet, why, fix };
  }
}

function* checkThreshold({ nodes, threshold }: Quorum, configured?: number): Generator<Problem> {
  const actual = configured ?? DEFAULT_THRESHOLD;
  if (actual === threshold) return;
  yield {
    rule: 'threshold-mismatch',
    severity: configured === undefined ? 'medium' : 'high',
    snippet: `threshold ${threshold}`,
    why: `The plan says ${threshold}, but these files deploy with ${actual}, at which ${nodes} node(s) survive ${failuresSurvived(nodes, actual)} failure(s).`,
    fix: `Set ${SET_THRESHOLD} to ${threshold}, or change the plan.`,
  };
}

// Hosts are named by position, since what stands in place of an address may be a secret.
function* checkEachHost(hosts: readonly PlannedHost[]): Generator<Problem> {
  for (const [index, { address, domain }] of hosts.entries()) {
    const snippet = `hosts[${index}]`;
    const earlier = hosts.slice(0, index);
    const twin = earlier.findIndex((host) => host.address === address);
    const sibling = earlier.findIndex(
      (host) => host.domain?.toLowerCase() === domain?.toLowerCase(),
    );
    if (twin >= 0) {
      const why = `This repeats hosts[${twin}]. Two nodes on one host fail together, and may be unable to peer.`;
      yield { rule: 'repeated-host', severity: 'high', snippet, why, fix: PICK_HOSTS };
    } else if (!isValidClassicAddress(address)) {
      const why = 'This is not a Xahau address: its form or checksum is wrong.';
      const fix = 'Copy the address again, in its exact letter case.';
      yield { rule: 'invalid-host', severity: 'high', snippet, why, fix };
    } else if (domain && sibling >= 0) {
      const why = `This has the domain of hosts[${sibling}], so they are likely one machine.`;
      yield { rule: 'shared-domain', severity: 'medium', snippet, why, fix: PICK_HOSTS };
    }
  }
}

function whyUnavailable(host: PlannedHost): string | undefined {
  if (host.active === 0) return 'is inactive';
  if (hasLapsed(host)) return 'has had no heartbeat for over two hours';
  return (host.availableInstances ?? 1) <= 0 ? 'is full' : undefined;
}

function* checkHostState(hosts: readonly PlannedHost[]): Generator<Problem> {
  for (const [index, host] of hosts.entries()) {
    const place = { snippet: `hosts[${index}]`, fix: PICK_HOSTS };
    const reason = whyUnavailable(host);
    if (reason) {
      const why = `By the data given, this host ${reason}, so it cannot be leased.`;
      yield { rule: 'host-unavailable', severity: 'high', why, ...place };
    } else if (host.flagged) {
      const why = 'By the data given, this host is flagged by community or admin reports.';
      yield { rule: 'host-flagged', severity: 'medium', why, ...place };
    }
  }
}

function* checkPayable({ hosts = [], moments = 1 }: Plan): Generator<Problem> {
  const prices = hosts.flatMap(({ leaseAmount }) => leaseAmount ?? []);
  const problem = leaseProblem(prices, moments);
  if (!problem) return;
  yield { rule: 'unpayable-moments', severity: 'high', snippet: `moments ${moments}`, ...problem };
}

function* checkHostCount(hosts: readonly PlannedHost[], nodes: number): Generator<Problem> {
  const distinct = new Set(hosts.map(({ address }) => address)).size;
  const [first] = hosts;
  if (distinct < nodes) {
    const why = `${nodes} nodes on ${distinct} different host(s) puts several on one host.`;
    yield { rule: 'too-few-hosts', severity: 'high', snippet: 'hosts', why, fix: PICK_HOSTS };
  } else if (nodes > 1 && first && !hasOneFreeSlot(first)) {
    const why =
      'evdevkit cluster-create leases the first host twice, unless it has exactly one free slot.';
    const fix = 'Deploy with the steps of generate_deploy_commands, which guard against this.';
    yield { rule: 'first-host-doubled', severity: 'low', snippet: 'hosts[0]', why, fix };
  }
}

function* checkMoments(moments?: number): Generator<Problem> {
  if (moments !== 1) return;
  const why = 'The lease ends one hour after it starts, and expiry destroys the state.';
  const fix = 'Lease more moments, or extend within the hour.';
  yield { rule: 'short-lease', severity: 'medium', snippet: 'moments 1', why, fix };
}

export function checkPlan(
  plan: Plan,
  configured?: number,
): { quorum: Quorum; findings: Finding[] } {
  const nodes = plan.nodes ?? (plan.hosts?.length || 3);
  const threshold = plan.threshold ?? configured ?? DEFAULT_THRESHOLD;
  const quorum = {
    nodes,
    threshold,
    votesNeeded: votesNeeded(nodes, threshold),
    survivesFailures: failuresSurvived(nodes, threshold),
  };
  const problems = [
    ...checkQuorum(quorum),
    ...checkThreshold(quorum, configured),
    ...(plan.hosts ? [...checkEachHost(plan.hosts), ...checkHostCount(plan.hosts, nodes)] : []),
    ...checkHostState(plan.hosts ?? []),
    ...checkMoments(plan.moments),
    ...checkPayable(plan),
  ];
  const place = { file: '(plan)', line: 0, column: 0 };
  return { quorum, findings: problems.map((problem) => ({ ...problem, ...place })) };
}
