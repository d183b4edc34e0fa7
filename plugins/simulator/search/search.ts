import type { Round } from '../scenario/schema.js';
import type { Trial } from './agenda.js';
import type { Clusters } from './clusters.js';
import { Explorer } from './explorer.js';
import { isCostly, isDecisive, settle, type Lead, type Replay, type Replayer } from './findings.js';
import type { Player, Run } from './player.js';
import { Random } from './random.js';
import { sequencesIn } from './scenarios.js';
import { Tally } from './tally.js';
import { Values } from './values.js';
import { hasFault, movesOf } from './visit.js';

export interface Limits {
  runs: number;
  /** As `performance.now()` counts. */
  deadline: number;
  triesFaults: boolean;
}

interface Flight {
  trial: Trial;
  result: Promise<{ player?: Player; runs: Run[] }>;
}

/** Trials under way at once. It does not follow the cores, or a seed would not repeat. */
const WIDTH = { warm: 40, learning: 12, process: 4 };
/** After a find that needs a fault, how many more runs look for one that needs none. */
const RUNS_FOR_A_PLAINER_FIND = 600;
const MAX_UNCONFIRMED = 5;
const WORST_FIRST = ['diverged', 'violated', 'failed', 'hung', 'inconclusive'];

/** Runs the explorer's trials, and takes their results in the order in which they were started. */
export class Search {
  runs = 0;
  readonly tally: Tally;
  readonly values: Values;
  /** Whether a node that is down would have mattered, and the cluster could spare none. */
  hasSkippedOutages = false;
  /** Finds that the process executor did not repeat. */
  readonly unconfirmed: Lead[] = [];
  private readonly explorer: Explorer;
  private readonly leads = new Map<string, Lead>();

  constructor(
    private readonly player: Player,
    private readonly clusters: Clusters,
    private readonly replay: Replayer,
    private readonly limits: Limits,
  ) {
    const { engine, start } = player;
    const random = new Random(engine.seed);
    this.tally = new Tally(engine);
    this.values = new Values(random, engine.code.literals, clusters.protocol === 'bson');
    this.explorer = new Explorer(start, this.values, random, engine.code);
    this.explorer.triesFaults = limits.triesFaults;
  }

  /** Gives the worst find, confirmed on processes. `rounds` are the project's own. */
  async run(rounds: readonly Round[], onTrial: () => void): Promise<Replay | undefined> {
    const first = await this.player.calibrate();
    this.absorb(first, this.player, { from: this.player.start, moves: [] });
    for (const { inputs = [] } of rounds) for (const { user } of inputs) this.values.enlist(user);
    if (!first.some(({ hasStopped }) => hasStopped)) {
      this.explorer.seed(sequencesIn(rounds));
      const found = await this.explore(onTrial);
      if (found) return found;
    }
    const rank = ({ verdict, moves }: Lead): number =>
      WORST_FIRST.indexOf(verdict) * 2 + Number(moves.some(hasFault));
    for (const lead of [...this.leads.values()].sort((a, b) => rank(a) - rank(b))) {
      const found = await this.confirm(lead);
      if (found) return found;
    }
    return undefined;
  }

  private async explore(onTrial: () => void): Promise<Replay | undefined> {
    const flights: Flight[] = [];
    for (;;) {
      for (let trial; (trial = this.nextTrial(flights.length));) flights.push(this.launch(trial));
      const flight = flights.shift();
      if (!flight) return undefined;
      const { player, runs } = await flight.result;
      const lead = player && this.absorb(runs, player, flight.trial);
      const found = lead && (await this.confirm(lead));
      if (found) return found;
      onTrial();
    }
  }

  private nextTrial(underWay: number): Trial | undefined {
    const { explorer, limits } = this;
    if (underWay >= WIDTH[this.player.isSlow ? 'process' : 'warm']) return undefined;
    // What was explored on one node is compared on all, even when time is up.
    const urgent = explorer.nextUrgent();
    if (urgent) return urgent;
    const isOver = this.runs >= limits.runs || performance.now() >= limits.deadline;
    if (isOver || (explorer.isLearning && underWay >= WIDTH.learning)) return undefined;
    this.runs++;
    return explorer.next();
  }

  private launch(trial: Trial): Flight {
    const { purpose } = trial;
    const play = async (): Flight['result'] => {
      if (purpose !== 'outage') {
        const manner = { isWatched: !purpose, isCompared: purpose === 'compare' };
        return { player: this.player, runs: await this.player.play(trial, manner) };
      }
      const player = await this.clusters.withSpareNode(this.player);
      this.hasSkippedOutages ||= !player;
      return { player, runs: (await player?.play({ ...trial, from: player.start }, {})) ?? [] };
    };
    const result = play();
    // It is awaited in its turn, unless the search has ended by then.
    result.catch(() => undefined);
    return { trial, result };
  }

  /** Gives a lead that ends the search if it is confirmed. Others wait for the end. */
  private absorb(runs: Run[], player: Player, trial: Trial): Lead | undefined {
    for (const run of runs) {
      const seen = trial.purpose
        ? undefined
        : this.explorer.learn(run, run === runs.at(-1) ? trial : undefined);
      this.tally.add(run, seen);
      if (!run.trouble) continue;
      const lead = { ...run.trouble, moves: movesOf(run.visit), player };
      const needsFault = lead.moves.some(hasFault);
      if (isCostly(lead)) this.explorer.avoidsLargeNumbers = true;
      const isGivenUp =
        this.unconfirmed.filter(({ id }) => id === lead.id).length >= MAX_UNCONFIRMED;
      if (isGivenUp) continue;
      if (isDecisive(lead) && !needsFault && trial.moves.length > 0) return lead;
      if (isDecisive(lead) && this.explorer.triesFaults) {
        this.explorer.triesFaults = false;
        this.limits.runs = Math.min(this.limits.runs, this.runs + RUNS_FOR_A_PLAINER_FIND);
      }
      const id = `${lead.id} ${needsFault}`;
      if (lead.moves.length < (this.leads.get(id)?.moves.length ?? Infinity))
        this.leads.set(id, lead);
    }
    return undefined;
  }

  private async confirm(lead: Lead): Promise<Replay | undefined> {
    const found = await settle(lead, this.values, this.replay);
    if (!found) this.unconfirmed.push(lead);
    return found;
  }
}
