import type { Instrumented } from '../coverage/instrument.js';
import type { Locator } from '../diagnosis/locator.js';
import type { World } from '../outside/world.js';
import type { Project } from '../project/project.js';
import type { Output, Problem } from '../report.js';
import { runAlone, type Executor } from '../runtime/executor.js';
import type { Job, Outcome } from '../runtime/job.js';
import type { User } from '../runtime/protocol.js';
import { combine, type Tree } from '../runtime/tree.js';
import type { Workspace } from '../runtime/workspace.js';
import type { Round } from '../scenario/schema.js';
import { restored, type Backup } from './backup.js';
import { advance, configIn, extend, ledgerOf, votesNeededOn, type Chain } from './chain.js';
import { vote, type Vote } from './consensus.js';
import { connect, FAULTS, timingOf, type Faults } from './faults.js';
import { noSuchNode, withPrivateFiles, type Node } from './nodes.js';
import type { SecondLook } from './second-look.js';
import type { Input, Users } from './users.js';
import { stopsLedger } from './verdict.js';

/** A whole cluster between two ledgers. It never changes, and shares its files with others. */
export interface Snapshot {
  readonly chain: Chain;
  /** One for each node. */
  readonly trees: readonly Tree[];
  readonly world: World;
  /** What `restore` puts back. */
  readonly backup?: Backup;
  /** What has happened since the last ledger. */
  readonly upset?: Upset;
}

export interface Upset {
  /** By a fault, a restore or a step of a service. */
  isDisturbed?: boolean;
  /** The last ledger whose work the state still holds. */
  restoredTo?: number;
}

export type Lapse = Pick<
  Round,
  'advanceMs' | 'skip' | 'privateFiles' | 'services' | 'backUp' | 'restore'
>;

export interface Step extends Lapse, Faults {
  inputs?: readonly Input[];
  /** Users who are connected, whether or not they send anything. */
  connected?: readonly string[];
  /** Runs the first node that is up, and gives its state to all. */
  alone?: boolean;
  /** Reaches instrumented code as `current.plan.probe`. */
  probe?: unknown;
  /** If the nodes agree, reruns one as a less likely host. */
  secondLook?: SecondLook;
}

export interface Closed extends Upset {
  after: Snapshot;
  /** Empty if too few nodes were up to close a ledger. */
  outcomes: Outcome[];
  /** Absent too if a node did not finish. The ledger has stopped unless it has a `state`. */
  vote?: Vote;
  /** What users receive. */
  outputs: Output[];
  /** What hpcore refused. */
  notes: Pick<Problem, 'kind' | 'message'>[];
}

export interface EngineParts {
  project: Project;
  /** The project's code as it runs, with its counters. */
  code: Instrumented;
  nodes: readonly Node[];
  users: Users;
  locator: Locator;
  executor: Executor;
  workspace: Workspace;
  seed: number;
  genesis: Snapshot;
  /** Ends every process and removes every file. */
  close(reason?: unknown): Promise<void>;
}

/** Runs ledgers from snapshots. It keeps nothing between calls, and many may be under way. */
export interface Engine extends EngineParts {
  closeLedger(from: Snapshot, step: Step): Promise<Closed>;
  read(from: Snapshot, input: Input, node?: number, probe?: unknown): Promise<Outcome>;
}

/** The snapshot after what a round does before its first ledger. */
export function lapse(from: Snapshot, round: Lapse): Snapshot {
  const { chain, world, backup, upset } = from;
  const source = round.restore ? backup : undefined;
  const trees = source ? from.trees.map((tree) => restored(tree, source)) : from.trees;
  const restoredTo = source?.seqNo ?? upset?.restoredTo;
  return {
    backup: round.backUp ? { seqNo: restoredTo ?? chain.seqNo, tree: trees[0] as Tree } : backup,
    upset: (source ?? round.services) ? { isDisturbed: true, restoredTo } : upset,
    chain: extend(advance(chain, round.advanceMs ?? 0), round.skip ?? 0),
    trees: withPrivateFiles(trees, round.privateFiles ?? []),
    world: world.pass(round.skip ?? 0).apply(round.services),
  };
}

/** Whether there is nothing to compare, since a node did not finish or none could start. */
export const isUnfinished = (outcomes: readonly Outcome[]): boolean =>
  outcomes.every(({ faults }) => faults.some(({ kind }) => kind === 'cannot-start')) ||
  outcomes.some(({ faults }) => faults.some(stopsLedger));

/** Leaves out the inputs that hpcore would reject for their size. */
function admit(users: User[], { config }: Chain, notes: Closed['notes']): User[] {
  const max = config.round_limits.user_input_bytes;
  if (max === 0) return users;
  return users.map((user) => {
    let total = 0;
    const inputs = user.inputs.filter(({ bytes }) => (total += bytes.length) <= max);
    const message = `Inputs of ${user.name} beyond user_input_bytes (${max}) were rejected.`;
    if (total > max) notes.push({ kind: 'round-limit', message });
    return { ...user, inputs };
  });
}

/** Each node keeps its private files. All take the agreed state, if there is one. */
function settle(trees: readonly Tree[], outcomes: readonly Outcome[], agreed?: Tree): Tree[] {
  return trees.map((before, index) => {
    const own = outcomes.find(({ job }) => job.node === index + 1)?.after ?? before;
    return agreed ? combine(agreed, own) : own;
  });
}

async function closeLedger(parts: EngineParts, from: Snapshot, step: Step): Promise<Closed> {
  const { nodes, users, executor } = parts;
  const { chain: previous, trees, world, backup, upset } = lapse(from, step);
  const { config } = previous;
  const needed = votesNeededOn(previous);
  const notes: Closed['notes'] = [];
  const voters = nodes.filter(
    ({ node, host }) => !step.down?.includes(node) && config.unl.includes(host.publicKey),
  );
  if (voters.length < needed) {
    const tally = `${voters.length} of ${config.unl.length} nodes are up and ${needed} must agree`;
    notes.push({
      kind: 'stalled',
      message: `${tally}, so no ledger closes and the inputs expire.`,
    });
    const chain = advance(previous, config.consensus.roundtime);
    const after = { chain, trees, world: world.pass(1), backup };
    return {
      after: { ...after, upset: { ...upset, isDisturbed: true } },
      outcomes: [],
      outputs: [],
      notes,
    };
  }

  const given = step.inputs ?? [];
  const submitted = world.due(previous.seqNo + 1);
  const admitted = admit(
    users.forLedger([...given, ...submitted], step.connected),
    previous,
    notes,
  );
  const chain = extend(previous, 1, admitted);
  const ledger = ledgerOf(chain, admitted, false);
  const running = step.alone ? voters.slice(0, 1) : voters;
  const jobs = running.map((node): Job => {
    const before = trees[node.node - 1] as Tree;
    const timing = timingOf(node, step);
    return {
      ...node,
      before,
      ledger,
      config,
      timing,
      probe: step.probe,
      outside: { world, chain },
    };
  });
  const outcomes = await executor.run(jobs, () => connect(running, nodes, step));
  const runs = outcomes.map(({ job: { node }, deeds: { effects, inputs } }) => ({
    node,
    effects,
    inputs: step.inputsLost?.includes(node) ? [] : inputs,
  }));
  const later = world.close(chain, runs);
  if (isUnfinished(outcomes))
    return {
      after: { chain, trees: settle(trees, outcomes), world: later, backup },
      outcomes,
      outputs: [],
      notes,
    };

  const compared = (await step.secondLook?.review(outcomes)) ?? outcomes;
  const result = vote(compared, step.alone ? 1 : needed);
  const agreed = result.state?.after;
  const next = agreed ? configIn(agreed) : config;
  if (typeof next === 'string')
    notes.push({ kind: 'bad-config', message: `The new patch.cfg was ignored: ${next}` });
  return {
    after: {
      chain: { ...chain, config: typeof next === 'string' ? config : next },
      trees: settle(trees, compared, agreed),
      world: later,
      backup,
    },
    restoredTo: upset?.restoredTo,
    isDisturbed:
      upset?.isDisturbed ?? (FAULTS.some((name) => step[name]?.length) || world.isFaulty),
    outcomes,
    vote: result,
    // A contract that submitted an input is gone by the time of the reply.
    outputs: (result.outputs ? users.outputsOf(result.outputs) : []).filter(({ user }) =>
      submitted.every((input) => input.user !== user),
    ),
    notes,
  };
}

export const assembleEngine = (parts: EngineParts): Engine => ({
  ...parts,
  closeLedger: (from, step) => closeLedger(parts, from, step),
  async read({ chain, trees, world }, input, id = 1, probe = undefined) {
    const [node, before] = [parts.nodes[id - 1], trees[id - 1]];
    if (!node || !before) throw noSuchNode(id, parts.nodes.length);
    const ledger = ledgerOf(chain, parts.users.forReadRequest(input), true);
    return runAlone(parts.executor, {
      ...node,
      before,
      ledger,
      config: chain.config,
      probe,
      outside: { world, chain },
    });
  },
});
