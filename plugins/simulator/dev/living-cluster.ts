import { KernelError, safePath } from '../../../core/index.js';
import { votesNeededOn } from '../cluster/chain.js';
import { lapse, type Closed, type Snapshot } from '../cluster/engine.js';
import { noSuchNode } from '../cluster/nodes.js';
import { SecondLook } from '../cluster/second-look.js';
import { SimulatorError } from '../errors.js';
import { ledgerFor, type Ledger } from '../invariants/invariants.js';
import type { World } from '../outside/world.js';
import { STATE, type Tree } from '../runtime/tree.js';
import { userKey } from '../scenario/keys.js';
import type { Round, Scenario } from '../scenario/schema.js';
import type { UserOutputs } from '../user-port/output-proof.js';
import { UserPorts, type Submission } from '../user-port/user-ports.js';
import { checkItStarts, type Build } from './build.js';
import { addLapse, addLedger, inputOf, withinLimit, type Lapse } from './journal.js';
import { progressOf, snapshotOf } from './progress.js';
import { findTrouble, viewOfLedger } from './review.js';
import { Timeline } from './timeline.js';
import type { Checkpoint } from './types.js';
import type { DevEvent, DevView, LedgerView, Trouble } from './view.js';

/** From a user port, or from a named user, who needs no signature. */
type Waiting =
  Submission | { key: string; name: string; bytes: Buffer; onRun(ledger: LedgerView): void };

export interface Observer {
  onEvent(event: DevEvent): void;
  onInput(): void;
}

/**
 * A cluster that stands at its last agreed ledger, and what its users wait for. Whoever calls the
 * methods that change it lets each end before the next begins.
 */
export class LivingCluster {
  readonly ports: UserPorts;
  readonly timeline = new Timeline();
  private snapshot: Snapshot;
  private secondLook: SecondLook;
  private rounds: Round[] = [];
  private history: Ledger[] = [];
  /** Inputs for the next ledger. Those of one that ended in trouble stay, to be run by the fix. */
  private held: Waiting[] = [];
  private undelivered: UserOutputs[] = [];
  /** The last that clients were told of. */
  private published: Snapshot['chain'];
  private readonly downNodes = new Set<number>();
  /** The ledger at which each node that is behind has stopped. */
  private readonly stuck = new Map<number, Snapshot>();
  private readonly names = new Map<string, string>();
  private halt?: { trouble: Trouble; round: Round };

  constructor(
    public build: Build,
    private startTime: number,
    private readonly observer: Observer,
  ) {
    const { genesis, nodes, executor, locator } = build.engine;
    this.snapshot = genesis;
    this.published = genesis.chain;
    this.secondLook = new SecondLook(executor, locator);
    this.ports = new UserPorts(
      nodes.map(({ host }) => host),
      {
        chain: () => this.snapshot.chain,
        stuckAt: (node) => this.stuck.get(node)?.chain,
        read: (node, key, request) => this.read(node, key, request).catch(() => undefined),
        onInput: observer.onInput,
        warn: (text) => observer.onEvent({ type: 'warning', text }),
      },
    );
  }

  get chain(): Snapshot['chain'] {
    return this.snapshot.chain;
  }

  get world(): World {
    return this.snapshot.world;
  }

  get trouble(): Trouble | undefined {
    return this.halt?.trouble;
  }

  get isStalled(): boolean {
    const { chain } = this.snapshot;
    const voters = this.build.engine.nodes.filter(
      ({ node, host }) => !this.absent.includes(node) && chain.config.unl.includes(host.publicKey),
    );
    return voters.length < votesNeededOn(chain);
  }

  /** The nodes that do not vote. */
  private get absent(): number[] {
    return [...this.downNodes, ...this.stuck.keys()].sort((a, b) => a - b);
  }

  /** Whether a user waits for the next ledger. */
  get isAwaited(): boolean {
    return this.held.length + this.undelivered.length > 0;
  }

  get nodes(): DevView['nodes'] {
    return this.ports.urls.map((url, index) => ({
      url,
      isUp: !this.downNodes.has(index + 1),
      stuckAt: this.stuck.get(index + 1)?.chain.seqNo,
    }));
  }

  hold(name: string, data: unknown, onRun: (ledger: LedgerView) => void): void {
    const key = userKey(name);
    this.names.set(key, name);
    this.held.push({ key, name, bytes: this.build.engine.users.codec.encode(data), onRun });
  }

  /** A client gets only the first output of a read request. */
  async read(node: number, user: string, bytes: Buffer): Promise<Buffer | undefined> {
    const { build } = this;
    try {
      const outcome = await build.engine.read(this.snapshotOn(node), { user, bytes }, node);
      for (const { message } of outcome.faults)
        this.observer.onEvent({
          type: 'warning',
          text: build.redactor.result(`A read request on node ${node}: ${message}`),
        });
      return outcome.outputs[0]?.[0];
    } catch (error) {
      // A reload closed the engine under it.
      if (build !== this.build) return this.read(node, user, bytes);
      throw error;
    }
  }

  readState(path: string, node: number): Buffer | undefined {
    const tree = this.snapshotOn(node).trees[node - 1];
    if (!tree) throw noSuchNode(node, this.nodes.length);
    const content = tree.get(`${STATE}/${safePath(path)}`)?.content;
    return content && Buffer.from(content);
  }

  pass(step: Lapse): void {
    this.snapshot = lapse(this.snapshot, step);
    addLapse(this.rounds, step);
  }

  setUp(node: number, isUp: boolean): void {
    if (!this.nodes[node - 1]) throw noSuchNode(node, this.nodes.length);
    this.downNodes[isUp ? 'delete' : 'add'](node);
    this.ports.setUp(node, isUp);
    if (this.stuck.delete(node)) this.ports.announceLag(node, false);
    this.tellVoteStatus();
  }

  /** The node still answers, from the ledger that it has now, and takes no part in later ones. */
  lag(node: number): void {
    if (this.stuck.has(node)) return;
    if (!this.nodes[node - 1]?.isUp) this.setUp(node, true);
    this.stuck.set(node, this.snapshot);
    this.ports.announceLag(node, true);
    this.tellVoteStatus();
  }

  /** Throws if no ledger can close. */
  checkCanClose(): void {
    const { halt } = this;
    if (halt) {
      throw new SimulatorError(
        'CLUSTER_STOPPED',
        `Ledger ${halt.trouble.ledger} did not close. ${halt.trouble.summary}`,
        {
          hint: 'Save a fix, revert, or resume without its inputs.',
        },
      );
    }
    if (!this.isStalled) return;
    const needed = `${votesNeededOn(this.chain)} of ${this.chain.config.unl.length} nodes must agree`;
    throw new SimulatorError('CLUSTER_STOPPED', `No ledger can close, since ${needed}.`, {
      hint: 'Bring a node up, or start with --nodes 5, which can spare one.',
    });
  }

  async closeLedger(): Promise<LedgerView> {
    this.checkCanClose();
    const { build, snapshot: before, secondLook } = this;
    const { codec } = build.engine.users;
    this.held.push(...this.ports.startRound());
    const taken = [...this.held];
    const inputs = taken.map(({ key, bytes }) => ({ user: this.names.get(key) ?? key, bytes }));
    const setting = {
      connected: this.ports.connected.map((key) => this.names.get(key) ?? key),
      down: this.absent,
    };
    const closed = await build.engine.closeLedger(before, { ...setting, inputs, secondLook });
    const round = {
      ...setting,
      inputs: inputs.map(({ user, bytes }) => inputOf(user, bytes, codec)),
    };

    this.history.push(ledgerFor(closed, codec));
    const found = await findTrouble(build, closed, this.history).catch((error: unknown) => {
      this.history.pop();
      throw error;
    });
    const plain = viewOfLedger(build, closed, found);
    const [tree] = closed.outcomes;
    const view = this.timeline.add(
      build.redactor.result(plain),
      tree?.job.before as Tree,
      tree?.after as Tree,
    );
    if (found) {
      this.history.pop();
      this.halt = { trouble: build.redactor.result(found), round };
      this.tellVoteStatus();
    } else {
      addLedger(this.rounds, round);
      this.accept(closed, taken);
    }
    this.observer.onEvent({ type: 'ledger', ledger: view });
    if (this.halt) this.observer.onEvent({ type: 'trouble', trouble: this.halt.trouble });
    for (const input of taken) if ('onRun' in input) input.onRun({ ...plain, id: view.id });
    return view;
  }

  /** Goes on from the last agreed ledger, without the inputs that wait. */
  dropInputs(): void {
    for (const input of this.held.splice(0))
      if ('sessions' in input) this.ports.tell(input, 'max_ledger_expired');
    this.clearTrouble();
  }

  /** Takes the new code if it starts, and gives the build that is no longer needed. */
  async swap(build: Build): Promise<Build> {
    const old = this.build;
    const { genesis, executor, locator } = build.engine;
    const snapshot = snapshotOf(progressOf(this.snapshot, old.engine.genesis), genesis);
    if (genesis.trees.length !== this.nodes.length)
      throw new KernelError(
        'INVALID_ARGUMENTS',
        'The number of nodes cannot change while dev runs.',
      );
    await checkItStarts(build, snapshot);
    Object.assign(this, { build, snapshot, secondLook: new SecondLook(executor, locator) });
    for (const [node, own] of this.stuck)
      this.stuck.set(node, snapshotOf(progressOf(own, old.engine.genesis), genesis));
    this.timeline.endRow();
    this.clearTrouble();
    return old;
  }

  checkpoint(): Checkpoint {
    const progress = progressOf(this.snapshot, this.build.engine.genesis);
    return {
      startTime: this.startTime,
      progress,
      rounds: [...this.rounds],
      history: [...this.history],
    };
  }

  restore({ startTime, progress, rounds, history }: Checkpoint): void {
    this.startTime = startTime;
    this.snapshot = snapshotOf(progress, this.build.engine.genesis);
    this.rounds = [...rounds];
    this.history = [...history];
    this.undelivered = [];
    for (const node of this.stuck.keys()) this.stuck.set(node, this.snapshot);
    this.dropInputs();
    this.ports.rewind(this.chain);
    this.timeline.rewind(this.chain.seqNo);
  }

  /** It ends with the ledger that did not close, if there is one. */
  scenario(): Scenario {
    const rounds = [...this.rounds];
    if (this.halt || rounds.length === 0) addLedger(rounds, this.halt?.round ?? {});
    const { setup } = this.build;
    return { ...setup, startTime: this.startTime, rounds: withinLimit(rounds) };
  }

  private accept({ after, vote }: Closed, taken: readonly Waiting[]): void {
    const { snapshot: before, undelivered } = this;
    this.snapshot = after;
    this.held = this.held.filter((input) => !taken.includes(input));
    this.undelivered = (vote?.outputs?.job.ledger.users ?? [])
      .map(({ key }, index) => ({ key, blobs: vote?.outputs?.outputs[index] ?? [] }))
      .filter(({ blobs }) => blobs.length > 0);
    // A change that this run made to the config holds only once the next ledger has agreed on it.
    const chain = { ...after.chain, config: before.chain.config };
    for (const input of taken) if ('sessions' in input) this.ports.tell(input, chain);
    const inputs = taken.map((input) => ({ ...input, sessions: undefined, onRun: undefined }));
    const state = before.trees[0] as Tree;
    this.ports.publish(
      { chain, previousHash: before.chain.hash, state, outputs: undelivered, inputs },
      this.published,
    );
    this.published = chain;
  }

  private snapshotOn(node: number): Snapshot {
    return this.stuck.get(node) ?? this.snapshot;
  }

  private clearTrouble(): void {
    this.halt = undefined;
    this.tellVoteStatus();
  }

  private tellVoteStatus(): void {
    this.ports.setVoteStatus(this.halt ? 'desync' : this.isStalled ? 'unreliable' : 'synced');
  }
}
