import type { ToolError } from '../../../core/index.js';
import { SimulatorError } from '../errors.js';
import { diagnose } from '../diagnosis/diagnose.js';
import { describeDifferences } from '../diagnosis/diff.js';
import type { Locator } from '../diagnosis/locator.js';
import { SQL_DATE } from '../diagnosis/patterns.js';
import { safePath } from '../project/paths.js';
import type { Divergence, Output, Problem, Report, RoundReport } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import { NplHub, replayPort } from '../runtime/npl.js';
import type { User } from '../runtime/protocol.js';
import type { Runner } from '../runtime/runner.js';
import { differingPaths, STATE } from '../runtime/tree.js';
import { checkExpectations } from '../scenario/expect.js';
import { invalidScenario, parse } from '../scenario/parse.js';
import { roundSchema, type Round } from '../scenario/schema.js';
import type { Chain } from './chain.js';
import { isSame, vote } from './consensus.js';
import { checkNodeNumbers, type Node, type NodeSet } from './node-set.js';
import { ProblemList } from './problems.js';
import { mergeSteps, stepOf, type Step } from './round-report.js';
import { SecondLook } from './second-look.js';
import type { Cluster } from './types.js';
import type { Users } from './users.js';
import { judge, stopsLedger, verdictOf } from './verdict.js';

export interface ClusterParts {
  nodes: NodeSet;
  users: Users;
  chain: Chain;
  runner: Runner;
  locator: Locator;
  facts: Pick<Report, 'nodes' | 'threshold' | 'seed' | 'entry'>;
  close(reason?: unknown): Promise<void>;
}

const stopped = (why: string): ToolError => new SimulatorError('CLUSTER_STOPPED', why);

const cannotStart = ({ faults }: Outcome): boolean =>
  faults.some(({ kind }) => kind === 'cannot-start');

export class SimulatedCluster implements Cluster {
  readonly nodes: Cluster['nodes'];
  hasStopped = false;
  private readonly rounds: RoundReport[] = [];
  private readonly problems: ProblemList;
  private readonly secondLook: SecondLook;
  /** The first, and then the one that stopped the ledger, if that came later. */
  private readonly divergences: Divergence[] = [];
  private agreedLedgers = 0;
  private hasWorked = false;
  private lastRound: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: ClusterParts) {
    this.problems = new ProblemList(parts.locator);
    this.secondLook = new SecondLook(parts.runner, parts.locator);
    this.nodes = parts.nodes.all.map(({ node, host: { publicKey, privateKey } }) => ({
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
    const content = this.parts.nodes.get(node).before.get(safePath(path))?.content;
    return content && Buffer.from(content);
  }

  report(): Report {
    const { divergences, rounds } = this;
    const [divergence] = divergences;
    const problems = [...this.problems.all, ...this.findGaps()];
    return {
      ...judge(problems, divergences, this.agreedLedgers),
      ...this.parts.facts,
      users: Object.fromEntries(this.parts.users.keys),
      rounds: [...rounds],
      ...(divergence && { divergence }),
      problems,
    };
  }

  close(): Promise<void> {
    return this.parts.close(stopped('The cluster is closed.'));
  }

  private get roundNumber(): number {
    return this.rounds.length + 1;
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

  /** Why agreement in this run would prove nothing. */
  private findGaps(): Problem[] {
    const hasProof = this.divergences.length > 0 || (this.hasWorked && this.nodes.length > 1);
    if (this.hasStopped || hasProof) return [];
    const message = this.hasWorked
      ? 'One node cannot disagree with itself. Run two or more.'
      : 'No consensus round gave an output or changed the state, so there was nothing to compare. ' +
        'Send inputs that the contract acts on.';
    return [{ kind: 'untested', round: this.rounds.length, message }];
  }

  private async play(round: Round): Promise<RoundReport> {
    if (this.hasStopped) throw stopped(`The ledger has stopped. ${this.report().summary}`);
    const { nodes, chain } = this.parts;
    const { inputs = [], idle = 0, down = [], expect } = round;
    checkNodeNumbers(round, nodes.all.length);
    nodes.writePrivate(round.privateFiles ?? []);
    chain.advance(round.advanceMs ?? 0);

    const up = nodes.all.filter(({ node }) => !down.includes(node));
    const ledgers = [
      ...Array.from({ length: idle }, () => []),
      ...(idle > 0 && inputs.length === 0 ? [] : [inputs]),
    ];
    const steps: Step[] = [];
    if (round.readonly) {
      for (const input of inputs)
        if (!this.hasStopped) steps.push(await this.read(input, up, round));
    } else {
      for (const each of ledgers)
        if (!this.hasStopped) steps.push(await this.runLedger(each, up, round));
    }

    const report = mergeSteps(this.roundNumber, round, nodes.all.length, steps);
    if (expect && !this.hasStopped) {
      for (const miss of checkExpectations(expect, report.outputs)) this.note('expectation', miss);
    }
    this.rounds.push(report);
    return report;
  }

  private async read(input: Output, up: Node[], { node: id }: Round): Promise<Step> {
    const { users, chain, runner } = this.parts;
    const node = up.find((each) => each.node === (id ?? each.node));
    if (!node)
      throw invalidScenario(
        'A read request was sent to a node that is down.',
        'Check `node` and `down`.',
      );
    const ledger = chain.readRequest(users.forReadRequest(input));
    const outcome = await runner.run({ ...node, ledger, config: chain.config }, replayPort([]));
    this.problems.addFaults(outcome, this.roundNumber);
    return (
      this.stopIfUnfinished([outcome]) ?? {
        ...stepOf('read', [outcome], () => 'read'),
        // A client gets only the first output of a read request.
        outputs: users.outputsOf(outcome).slice(0, 1),
      }
    );
  }

  private async runLedger(inputs: Output[], up: Node[], round: Round): Promise<Step> {
    const { chain, users, nodes } = this.parts;
    const { config, votesNeeded } = chain;
    const voters = up.filter(({ host }) => config.unl.includes(host.publicKey));
    if (voters.length < votesNeeded) {
      const tally = `${voters.length} of ${config.unl.length} nodes are up and ${votesNeeded} must agree`;
      this.note('stalled', `${tally}, so no ledger closes and the inputs expire.`);
      chain.advance(config.consensus.roundtime);
      return stepOf('stalled', [], () => '');
    }

    const firstOutcomes = await this.execute(voters, this.admit(users.forLedger(inputs)), round);
    for (const outcome of firstOutcomes) this.problems.addFaults(outcome, this.roundNumber);
    const unfinished = this.stopIfUnfinished(firstOutcomes);
    if (unfinished) return unfinished;

    const outcomes = await this.lookAgain(firstOutcomes);
    const { groups, state, outputs, split } = vote(outcomes, votesNeeded);
    if (!split) this.agreedLedgers++;
    else if (this.divergences.length === 0 || !state)
      this.divergences.push(await this.explain(split));
    nodes.settle(outcomes, state?.after);
    if (state) this.adopt(state);
    else this.hasStopped = true;

    const letterOf = (outcome: Outcome): string =>
      String.fromCharCode(65 + groups.findIndex((group) => group.includes(outcome)));
    const hasHung = outcomes.some(({ faults }) =>
      faults.some((fault) => verdictOf(fault) === 'hung'),
    );
    return {
      ...stepOf(split ? 'diverged' : hasHung ? 'hung' : 'agreed', outcomes, letterOf),
      ...(split && { effect: split.effect }),
      outputs: outputs ? users.outputsOf(outputs) : [],
    };
  }

  /** Leaves out the inputs that hpcore would reject for their size. */
  private admit(users: User[]): User[] {
    const max = this.parts.chain.config.round_limits.user_input_bytes || Infinity;
    return users.map((user) => {
      let total = 0;
      const inputs = user.inputs.filter(({ bytes }) => (total += bytes.length) <= max);
      if (total > max)
        this.note(
          'round-limit',
          `Inputs of ${user.name} beyond user_input_bytes (${max}) were rejected.`,
        );
      return { ...user, inputs };
    });
  }

  private execute(voters: Node[], users: User[], { nplLost = [] }: Round): Promise<Outcome[]> {
    const { chain, runner } = this.parts;
    const ledger = chain.closeLedger(users);
    const keys = this.nodes.map(({ publicKey }) => publicKey);
    const isEnd = (id: number | undefined, key: string): boolean =>
      id === undefined || keys[id - 1] === key;
    const hub = new NplHub(
      keys,
      (sender, receiver) =>
        sender !== receiver &&
        nplLost.some(({ from, to }) => isEnd(from, sender) && isEnd(to, receiver)),
    );
    const joined = voters.map((node) => ({ node, port: hub.join(node.host.publicKey) }));
    return Promise.all(
      joined.map(({ node, port }) => runner.run({ ...node, ledger, config: chain.config }, port)),
    );
  }

  private stopIfUnfinished(outcomes: Outcome[]): Step | undefined {
    const faultOf = ({ faults }: Outcome): Outcome['faults'][number] | undefined =>
      faults.find((fault) => stopsLedger(fault) || fault.kind === 'cannot-start');
    const isUnfinished =
      outcomes.every(cannotStart) || outcomes.some(({ faults }) => faults.some(stopsLedger));
    if (!isUnfinished) return undefined;
    this.hasStopped = true;
    this.parts.nodes.settle(outcomes);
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

  private async lookAgain(outcomes: Outcome[]): Promise<Outcome[]> {
    const last = outcomes.at(-1);
    if (!last || outcomes.length < 2 || !outcomes.every((outcome) => isSame(outcome, last)))
      return outcomes;
    const other = await this.secondLook.take(last);
    if (other) return outcomes.with(-1, other);
    for (const place of last.usesSqlite ? this.parts.locator.search(SQL_DATE) : []) {
      this.note(
        'unverified-sql',
        'This SQL can read the real date, which the simulator cannot move. Bind ctx.timestamp instead.',
        place,
      );
    }
    return outcomes;
  }

  private async explain(split: NonNullable<ReturnType<typeof vote>['split']>): Promise<Divergence> {
    const { runner, locator, users } = this.parts;
    const { usual, odd, ...facts } = split;
    const rerun = [usual, odd].find(({ job }) => job.isRerun)?.job.node;
    const causes = await diagnose(usual, odd, runner, locator);
    const circumstance = causes.every(({ source }) => source === 'sql')
      ? 'run again. Nodes here share the clock that SQLite reads and real ones do not, so expect more of them to differ'
      : 'run again as a less likely host, so a real cluster may hold for a while first';
    const caveat = rerun ? ` Node ${rerun} differed only when ${circumstance}.` : '';
    return {
      round: this.roundNumber,
      ...facts,
      explanation: facts.explanation + caveat,
      diff: await describeDifferences(usual, odd, users.codec),
      causes,
    };
  }

  private adopt({ job, after, outputs }: Outcome): void {
    this.hasWorked ||= outputs.flat().length > 0 || differingPaths(job.before, after).length > 0;
    const fault = this.parts.chain.adoptConfig(after);
    if (fault) this.note('bad-config', `The new patch.cfg was ignored: ${fault}`);
  }
}
