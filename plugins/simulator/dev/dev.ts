import { KernelError, toErrorInfo, Workspace } from '../../../core/index.js';
import { SimulatorError } from '../errors.js';
import type { ExportedState } from '../rehearsal/exported-state.js';
import type { Scenario } from '../scenario/schema.js';
import { createBuild, type Build } from './build.js';
import { exportState } from './export-state.js';
import { KeptState } from './kept-state.js';
import { launcherRecordIn, RECORD } from './launcher-record.js';
import { LivingCluster } from './living-cluster.js';
import { PageServer } from './page-server.js';
import { SourceWatch } from './source-watch.js';
import type { Checkpoint, DevCluster, DevOptions } from './types.js';
import type { DevEvent, DevView, LedgerView } from './view.js';

const UPGRADED =
  'A live upgrade has replaced this source, so saving it does not change the contract. Propose it, or revert.';
const WATCH_MS = 200;
const KEEP_MS = 1000;
/** Inputs that are sent together get this long to reach the same ledger. */
const GATHER_MS = 10;
/** Ledger time that falls further behind the clock, as in a pause, catches up. */
const MAX_LAG_MS = 5000;

function describe(error: unknown): string {
  const { message, hint } = toErrorInfo(error);
  return hint ? `${message}\n${hint}` : message;
}

/** Keeps a cluster going: its pace, its code and its kept state. All that changes it takes turns. */
export class Dev implements DevCluster {
  readonly cluster: LivingCluster;
  pageUrl = '';
  private readonly page = new PageServer(this);
  private readonly snapshots: Checkpoint[] = [];
  private readonly timers: NodeJS.Timeout[] = [];
  private nextLedger?: { at: number; timer: NodeJS.Timeout };
  private lastTurn: Promise<unknown> = Promise.resolve();
  private isPaused = false;
  private isReloading = false;
  private hasUnkeptChanges = false;
  private loadError?: string;
  private closing?: Promise<void>;

  static async start(given: DevOptions): Promise<Dev> {
    const workspace = new Workspace();
    const kept =
      given.stateDir === undefined ? undefined : new KeptState(given.stateDir, workspace);
    const checkpoint = kept?.read();
    const startTime = checkpoint?.startTime ?? given.startTime ?? Date.now();
    const options = { ...given, startTime };
    const watch = new SourceWatch(await workspace.open({ dir: given.dir, files: given.files }));
    const dev = new Dev(options, await createBuild(watch.folder, options), watch, kept);
    try {
      await dev.open(checkpoint);
      return dev;
    } catch (error) {
      await dev.close();
      throw error;
    }
  }

  private constructor(
    private readonly options: DevOptions & { startTime: number },
    build: Build,
    private watch: SourceWatch,
    private readonly kept?: KeptState,
  ) {
    this.cluster = new LivingCluster(build, options.startTime, {
      onEvent: (event) => this.emit(event),
      onInput: () => this.hurry(),
    });
  }

  get urls(): string[] {
    return this.cluster.ports.urls;
  }

  view(): DevView {
    const { trouble, isStalled, chain, nodes, timeline, world } = this.cluster;
    return {
      status: trouble || this.isPaused ? 'paused' : isStalled ? 'stalled' : 'running',
      ledger: chain.seqNo,
      nodes,
      trouble,
      loadError: this.loadError,
      snapshots: this.snapshots.map(({ progress }) => progress.chain.seqNo),
      ledgers: timeline.views,
      panels: world.panels(),
    };
  }

  send(user: string, data: unknown): Promise<LedgerView> {
    return new Promise((resolve, reject) => {
      this.inTurn(() => {
        this.cluster.checkCanClose();
        this.cluster.hold(user, data, resolve);
        return this.closeLedger();
      }).catch(reject);
    });
  }

  async read(user: string, data: unknown, node?: number): Promise<unknown> {
    const { build, nodes } = this.cluster;
    const { codec } = build.engine.users;
    const id =
      node ??
      Math.max(
        0,
        nodes.findIndex(({ isUp, stuckAt }) => isUp && stuckAt === undefined),
      ) + 1;
    if (nodes[id - 1]?.isUp === false)
      throw new SimulatorError('CLUSTER_STOPPED', `Node ${id} is down.`);
    const reply = await this.cluster.read(id, user, codec.encode(data));
    return reply && codec.decode(reply);
  }

  async step(count = 1): Promise<LedgerView> {
    for (let left = checked(count) - 1; ; left--) {
      const ledger = await this.inTurn(() => this.closeLedger());
      if (left === 0 || ledger.status !== 'agreed') return ledger;
    }
  }

  skip(count: number): Promise<LedgerView> {
    return this.inTurn(() => {
      this.cluster.checkCanClose();
      if (checked(count) > 1) this.cluster.pass({ skip: count - 1 });
      return this.closeLedger();
    });
  }

  pause(): Promise<void> {
    return this.inTurn(() => void (this.isPaused = true));
  }

  resume(): Promise<void> {
    return this.inTurn(() => {
      this.isPaused = false;
      if (this.cluster.trouble) this.cluster.dropInputs();
    });
  }

  snapshot(): Promise<number> {
    return this.inTurn(() => this.snapshots.push(this.cluster.checkpoint()));
  }

  revert(number?: number): Promise<void> {
    return this.inTurn(() => {
      const { length } = this.snapshots;
      const checkpoint = this.snapshots[(number ?? length) - 1];
      if (checkpoint) return this.cluster.restore(checkpoint);
      throw new KernelError(
        'NOT_FOUND',
        `There is no snapshot${number === undefined ? '' : ` ${number}`}.`,
        {
          hint: length > 0 ? `They are numbered from 1 to ${length}.` : 'Take one first.',
        },
      );
    });
  }

  down(node: number): Promise<void> {
    return this.inTurn(() => this.cluster.setUp(node, false));
  }

  lag(node: number): Promise<void> {
    return this.inTurn(() => this.cluster.lag(node));
  }

  up(node: number): Promise<void> {
    return this.inTurn(() => this.cluster.setUp(node, true));
  }

  service(name: string, step: unknown): Promise<void> {
    return this.inTurn(() => this.cluster.pass({ services: { [name]: step } }));
  }

  scenario(): Scenario {
    return this.cluster.scenario();
  }

  exportState(): Promise<ExportedState> {
    return this.inTurn(() =>
      exportState(this.cluster.checkpoint(), this.cluster.build.engine.seed),
    );
  }

  async reload(): Promise<void> {
    const watch = this.watch.anew();
    let unused: Build | undefined;
    try {
      const build = (unused = await createBuild(watch.folder, this.options));
      await this.inTurn(async () => {
        unused = await this.cluster.swap(build);
        this.loadError = undefined;
        this.emit({
          type: 'note',
          text: `Reloaded. The state is that of ledger ${this.cluster.chain.seqNo}.`,
        });
        if (launcherRecordIn(this.readState(RECORD))?.running)
          this.emit({ type: 'warning', text: UPGRADED });
      });
    } catch (error) {
      watch.watchFoldersToo();
      this.loadError = this.cluster.build.redactor.message(describe(error));
      throw error;
    } finally {
      this.watch = watch;
      await unused?.engine.close();
    }
  }

  readState(path: string, node = 1): Buffer | undefined {
    return this.cluster.readState(path, node);
  }

  readService(name: string): object | undefined {
    return structuredClone(this.cluster.world.views()[name]);
  }

  close(): Promise<void> {
    return (this.closing ??= (async () => {
      for (const timer of [...this.timers, this.nextLedger?.timer]) clearTimeout(timer);
      // First, so that a ledger that never ends is not waited for.
      const closed = [this.cluster.build.engine, this.cluster.ports, this.page].map((part) =>
        part.close(),
      );
      await Promise.all([...closed, this.lastTurn]);
      await this.cluster.build.engine.close();
      this.keep();
    })());
  }

  private async open(checkpoint?: Checkpoint): Promise<void> {
    const { cluster, kept, options } = this;
    const { port = 0, isManual, dir } = options;
    const { genesis, nodes } = cluster.build.engine;
    const { changes = nodes, chain = genesis.chain } = checkpoint?.progress ?? {};
    if (changes.length !== nodes.length)
      throw kept?.unusable(`it holds ${changes.length} nodes. Pass --nodes ${changes.length}.`);
    if (chain.contractId !== genesis.chain.contractId)
      throw kept?.unusable('it was made with another seed.');
    if (port + nodes.length > 65_535)
      throw new KernelError(
        'INVALID_ARGUMENTS',
        `There are not ${nodes.length + 1} ports from ${port} upwards.`,
      );
    if (checkpoint) cluster.restore(checkpoint);
    await cluster.ports.listen(port);
    this.pageUrl = await this.page.listen(port && port + nodes.length);
    // A folder that cannot be written is better known now than at the end.
    kept?.write(cluster.checkpoint());
    if (dir !== undefined) this.timers.push(setInterval(() => void this.reloadIfSaved(), WATCH_MS));
    if (kept) this.timers.push(setInterval(() => this.keepOrWarn(), KEEP_MS));
    if (!isManual) this.schedule(0);
  }

  private emit(event: DevEvent): void {
    if (this.closing) return;
    this.page.refresh();
    this.options.onEvent?.(event);
  }

  private inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.lastTurn.then(async () => {
      if (this.closing) throw new SimulatorError('CLUSTER_STOPPED', 'The cluster is closed.');
      try {
        return await work();
      } finally {
        this.hasUnkeptChanges = true;
        this.emit({ type: 'change' });
        this.schedule(this.cluster.chain.config.consensus.roundtime);
        if (this.cluster.isAwaited) this.hurry(0);
      }
    });
    this.lastTurn = result.catch(() => undefined);
    return result;
  }

  private closeLedger(): Promise<LedgerView> {
    const { cluster } = this;
    const { timestamp, config } = cluster.chain;
    const lag = Date.now() - timestamp;
    const followsClock = !this.options.isManual && lag > MAX_LAG_MS + config.consensus.roundtime;
    if (followsClock && !cluster.trouble) cluster.pass({ advanceMs: lag });
    return cluster.closeLedger();
  }

  private hurry(delayMs = GATHER_MS): void {
    if (this.options.roundtime === undefined) this.schedule(delayMs);
  }

  private get canGoOn(): boolean {
    const { trouble, isStalled } = this.cluster;
    return !(this.options.isManual || this.closing || this.isPaused || trouble || isStalled);
  }

  /** Has a ledger close within this time. */
  private schedule(delayMs: number): void {
    const at = performance.now() + delayMs;
    if (!this.canGoOn || at >= (this.nextLedger?.at ?? Infinity)) return;
    clearTimeout(this.nextLedger?.timer);
    this.nextLedger = { at, timer: setTimeout(() => void this.tick(), delayMs) };
  }

  private tick(): Promise<void> {
    return this.inTurn(async () => {
      this.nextLedger = undefined;
      this.schedule(this.cluster.chain.config.consensus.roundtime);
      try {
        if (this.canGoOn) await this.closeLedger();
      } catch (error) {
        this.isPaused = true;
        this.emit({
          type: 'warning',
          text: `${describe(error)}\nThe cluster is paused. Resume it once that is mended.`,
        });
      }
    }).catch(() => undefined);
  }

  private async reloadIfSaved(): Promise<void> {
    if (this.isReloading || !this.watch.hasChanged()) return;
    this.isReloading = true;
    const known = this.loadError;
    await this.reload().catch(() => {
      const text = `${this.loadError}\nThe last good code keeps running.`;
      if (this.loadError !== known) this.emit({ type: 'warning', text });
    });
    this.isReloading = false;
  }

  private keep(): void {
    if (!this.hasUnkeptChanges) return;
    this.hasUnkeptChanges = false;
    this.kept?.write(this.cluster.checkpoint());
  }

  /** In its turn, since the history runs ahead of the state while a ledger is judged. */
  private keepOrWarn(): void {
    this.lastTurn = this.lastTurn
      .then(() => this.keep())
      .catch((error: unknown) => this.emit({ type: 'warning', text: describe(error) }));
  }
}

function checked(count: number): number {
  if (Number.isInteger(count) && count >= 1 && count <= 1e9) return count;
  throw new KernelError('INVALID_ARGUMENTS', `${count} is no number of ledgers.`, {
    hint: 'Give a whole number from 1 to 1,000,000,000.',
  });
}
