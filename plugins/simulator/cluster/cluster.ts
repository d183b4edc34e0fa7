import type { ToolError } from '../../../core/index.js';
import { Coverage } from '../coverage/coverage.js';
import { findUnreached, type Checker } from '../coverage/flagged.js';
import { addToHistory, Invariants, ledgerFor, type Ledger } from '../invariants/invariants.js';
import { SimulatorError } from '../errors.js';
import { SQL_DATE } from '../diagnosis/patterns.js';
import { safePath } from '../../../core/index.js';
import type { ExportedState } from '../rehearsal/exported-state.js';
import { Rehearsal, type Review } from '../rehearsal/rehearsal.js';
import type { Divergence, Output, Problem, Report, RoundReport, Violation } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import { STATE } from '../runtime/tree.js';
import { checkExpectations } from '../scenario/expect.js';
import { invalidScenario, parse } from '../scenario/parse.js';
import { roundSchema, type Round } from '../scenario/schema.js';
import { createEngine } from './create-engine.js';
import { isUnfinished, lapse, type Closed, type Engine, type Snapshot } from './engine.js';
import { Evidence } from './evidence.js';
import { explainSplit } from './explain.js';
import { checkNodeNumbers, noSuchNode } from './nodes.js';
import { ProblemList } from './problems.js';
import { mergeSteps, stepOf, type Step } from './round-report.js';
import { SecondLook } from './second-look.js';
import type { Cluster, ClusterOptions } from './types.js';
import { judge, stopsLedger, verdictOf } from './verdict.js';

const stopped = (why: string): ToolError => new SimulatorError('CLUSTER_STOPPED', why);

export class SimulatedCluster implements Cluster {
  readonly nodes: Cluster['nodes'];
  hasStopped = false;
  private readonly rounds: RoundReport[] = [];
  private readonly problems: ProblemList;
  private readonly secondLook: SecondLook;
  /** The first, and then the one that stopped the ledger, if that came later. */
  private readonly divergences: Divergence[] = [];
  private snapshot: Snapshot;
  private agreedLedgers = 0;
  private readonly coverage: Coverage;
  private readonly evidence: Evidence;
  private readonly history: Ledger[];
  private violation?: Violation;
  /** Known once the checker has been asked. */
  private unreached?: Omit<Problem, 'round'>[];
  private lastRound: Promise<unknown> = Promise.resolve();

  static async start(options: ClusterOptions, state?: ExportedState): Promise<SimulatedCluster> {
    const engine = await createEngine(options);
    try {
      const rehearsal = state && new Rehearsal(state, engine);
      return new SimulatedCluster(
        engine,
        await Invariants.open(engine, rehearsal?.gaps),
        rehearsal,
      );
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  private constructor(
    private readonly engine: Engine,
    private readonly invariants?: Invariants,
    readonly rehearsal?: Rehearsal,
  ) {
    this.coverage = new Coverage(engine.code);
    this.evidence = new Evidence(engine, this.coverage);
    this.snapshot = rehearsal?.start ?? engine.genesis;
    this.history = [...(rehearsal?.history ?? [])];
    this.problems = new ProblemList(engine.locator);
    this.secondLook = new SecondLook(engine.executor, engine.locator);
    this.nodes = engine.nodes.map(({ node, host: { publicKey, privateKey } }) => ({
      id: node,
      publicKey,
      privateKey,
    }));
  }

  round(round: Round = {}): Promise<RoundReport> {
    const result = this.lastRound.then(() => this.play(parse(roundSchema, round, 'The round')));
    this.lastRound = result.catch(() => undefined);
    return result;
  }

  readState(path: string, node = 1): Buffer | undefined {
    return this.readPrivate(`${STATE}/${safePath(path)}`, node);
  }

  readPrivate(path: string, node: number): Buffer | undefined {
    const tree = this.snapshot.trees[node - 1];
    if (!tree) throw noSuchNode(node, this.nodes.length);
    const content = tree.get(safePath(path))?.content;
    return content && Buffer.from(content);
  }

  readService(name: string): object | undefined {
    return structuredClone(this.snapshot.world.views()[name]);
  }

  /** What a rehearsal has shown so far. */
  review(): Review | undefined {
    const { rounds, problems, invariants } = this;
    return this.rehearsal?.review({ rounds, problems: problems.all, doubts: invariants?.doubts });
  }

  report(): Report {
    const { divergences, rounds, invariants } = this;
    const review = this.review();
    // The new code's invariants say nothing of a state that it could not migrate.
    const violation = review?.report.migration === 'failed' ? undefined : this.violation;
    const coverage = this.coverage.report();
    const isChecked = this.unreached !== undefined;
    const { genesis, seed, project, executor } = this.engine;
    const [divergence] = divergences;
    const unread = project.unread.map((message): Problem => ({
      kind: 'unread',
      round: 0,
      message,
    }));
    const problems = [
      ...this.problems.all,
      ...this.findGaps(),
      ...unread,
      ...(review?.problems ?? []),
    ];
    const ledgers = this.agreedLedgers;
    const facts = { problems, divergences, violation, ledgers, coverage, isChecked };
    const { verdict, summary } = judge(facts);
    return {
      verdict,
      summary: [summary, ...(review?.sentences ?? [])].join(' '),
      ...(review && { rehearsal: review.report }),
      nodes: this.nodes.length,
      threshold: genesis.chain.config.consensus.threshold,
      seed,
      entry: project.pathOf(project.entry),
      ...(project.unread.length > 0 && { unread: project.unread }),
      executor: executor.kind,
      ...(executor.fallback !== undefined && { fallback: executor.fallback }),
      users: Object.fromEntries(this.engine.users.keys),
      rounds: [...rounds],
      ...(divergence && { divergence }),
      ...(violation && { violation }),
      ...(invariants && { invariants: invariants.names }),
      coverage,
      problems,
    };
  }

  /** Holds the rounds so far against what the checker flags, if they would count as agreed. */
  async consult(checker: Checker): Promise<void> {
    const { verdict, entry } = this.report();
    const findings = verdict === 'agreed' ? await checker(entry) : undefined;
    this.unreached = findings && findUnreached(findings, this.engine, this.coverage);
  }

  close(): Promise<void> {
    return this.engine.close(stopped('The cluster is closed.'));
  }

  private get roundNumber(): number {
    return this.rounds.length + 1;
  }

  private record(outcome: Outcome): void {
    this.problems.addFaults(outcome, this.roundNumber);
    this.coverage.add(outcome);
  }

  private note(
    kind: Problem['kind'],
    message: string,
    place?: { file: string; line: number },
  ): void {
    this.problems.add({
      kind,
      round: this.roundNumber,
      message,
      ...(place && { file: place.file, line: place.line }),
    });
  }

  private findGaps(): Problem[] {
    const gap =
      this.hasStopped || this.divergences.length > 0 ? undefined : this.evidence.findGap();
    return [gap ?? [], this.unreached ?? []]
      .flat()
      .map((each) => ({ ...each, round: this.rounds.length }));
  }

  private async play(round: Round): Promise<RoundReport> {
    if (this.hasStopped) throw stopped(`The ledger has stopped. ${this.report().summary}`);
    const { inputs = [], idle = 0, expect } = round;
    checkNodeNumbers(round, this.nodes.length);
    this.snapshot = lapse(this.snapshot, round);

    const ledgers = [
      ...Array.from({ length: idle }, () => []),
      ...(idle > 0 && inputs.length === 0 ? [] : [inputs]),
    ];
    const steps: Step[] = [];
    if (round.readonly) {
      for (const input of inputs) if (!this.hasStopped) steps.push(await this.read(input, round));
    } else {
      for (const each of ledgers)
        if (!this.hasStopped) steps.push(await this.runLedger(each, round));
    }

    const report = mergeSteps(this.roundNumber, round, this.nodes.length, steps);
    if (expect && !this.hasStopped) {
      for (const miss of checkExpectations(expect, report.outputs)) this.note('expectation', miss);
    }
    for (const miss of this.hasStopped ? [] : this.snapshot.world.check(round.expectServices))
      this.note('expectation', miss);
    this.rounds.push(report);
    return report;
  }

  private async read(input: Output, { node: id, down }: Round): Promise<Step> {
    const { users, nodes } = this.engine;
    const node = nodes.find(
      (each) => each.node === (id ?? each.node) && !down?.includes(each.node),
    );
    if (!node)
      throw invalidScenario(
        'A read request was sent to a node that is down.',
        'Check `node` and `down`.',
      );
    const outcome = await this.engine.read(this.snapshot, input, node.node);
    this.record(outcome);
    if (isUnfinished([outcome])) return this.stop([outcome]);
    return {
      ...stepOf('read', [outcome], () => 'read'),
      // A client gets only the first output of a read request.
      outputs: users.outputsOf(outcome).slice(0, 1),
    };
  }

  private async runLedger(inputs: Output[], round: Round): Promise<Step> {
    const { down, nplLost, nplLate, late, paused, inputsLost, connected } = round;
    const { secondLook } = this;
    const step = {
      inputs,
      down,
      nplLost,
      nplLate,
      late,
      paused,
      inputsLost,
      connected,
      secondLook,
    };
    const closed = await this.engine.closeLedger(this.snapshot, step);
    this.snapshot = closed.after;
    for (const { kind, message } of closed.notes) this.note(kind, message);
    for (const outcome of closed.outcomes) this.record(outcome);
    if (closed.outcomes.length === 0) return stepOf('stalled', [], () => '');
    if (!closed.vote) return this.stop(closed.outcomes);

    const { groups, state, split } = closed.vote;
    const outcomes = groups.flat().sort((a, b) => a.job.node - b.job.node);
    if (!split) {
      this.agreedLedgers++;
      this.noteUnverifiedSql(outcomes);
    } else if (this.divergences.length === 0 || !state) {
      this.divergences.push({
        round: this.roundNumber,
        ...(await explainSplit(this.engine, split)),
      });
    }
    if (state) this.evidence.add(state);
    else this.hasStopped = true;
    if (state && !split) await this.evidence.compareWithJunk(state);
    const isBroken = state && (await this.breaksInvariant(closed, state));

    const letterOf = (outcome: Outcome): string =>
      String.fromCharCode(65 + groups.findIndex((group) => group.includes(outcome)));
    const hasHung = outcomes.some(({ faults }) =>
      faults.some((fault) => verdictOf(fault) === 'hung'),
    );
    return {
      ...stepOf(
        split ? 'diverged' : isBroken ? 'violated' : hasHung ? 'hung' : 'agreed',
        outcomes,
        letterOf,
      ),
      ...(split && { effect: split.effect }),
      outputs: closed.outputs,
    };
  }

  /** Ends the run, since these nodes left nothing to compare. */
  private stop(outcomes: Outcome[]): Step {
    const faultOf = ({ faults }: Outcome): Outcome['faults'][number] | undefined =>
      faults.find((fault) => stopsLedger(fault) || fault.kind === 'cannot-start');
    this.hasStopped = true;
    const markOf = (outcome: Outcome): string => {
      const fault = faultOf(outcome);
      return (fault && verdictOf(fault)) ?? '-';
    };
    return stepOf(
      outcomes.some((outcome) => markOf(outcome) === 'failed') ? 'failed' : 'hung',
      outcomes,
      markOf,
    );
  }

  private noteUnverifiedSql([first, second]: Outcome[]): void {
    for (const place of second && first?.usesSqlite ? this.engine.locator.search(SQL_DATE) : []) {
      this.note(
        'unverified-sql',
        'This SQL can read the real date, which the simulator cannot move. Bind ctx.timestamp instead.',
        place,
      );
    }
  }

  /** Whether the ledger is the first to break an invariant. */
  private async breaksInvariant(closed: Closed, state: Outcome): Promise<boolean> {
    if (!this.invariants || this.violation) return false;
    addToHistory(this.history, ledgerFor(closed, this.engine.users.codec));
    const broken = await this.invariants.check(state, this.history, closed.after.world);
    this.violation = broken && { ...broken, round: this.roundNumber };
    return broken !== undefined;
  }
}
