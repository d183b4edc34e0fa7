import { isUnfinished, type Closed, type Engine } from '../cluster/engine.js';
import { SecondLook } from '../cluster/second-look.js';
import { verdictOf } from '../cluster/verdict.js';
import { addToHistory, ledgerFor, type Invariants } from '../invariants/invariants.js';
import type { Verdict } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import { isAgreed, isSameEntry } from '../runtime/tree.js';
import { Effects } from './effects.js';
import { Rebinding } from './rebinding.js';
import { slotsOf } from './slots.js';
import { hasFault, lineageOf, type Move, type Plan, type Visit } from './visit.js';

/** What would make `simulate` give a verdict other than `agreed`. */
export interface Trouble {
  verdict: Verdict;
  /** Tells it from other trouble: the invariant, or the kind of problem. */
  id: string;
}

/** A visit, with what its nodes did. That is large, and is dropped once it has been learned from. */
export interface Run {
  visit: Visit;
  outcomes: Outcome[];
  /** The JSON texts that the watch looked for. */
  texts: string[];
  /** Whether no move can follow. */
  hasStopped: boolean;
  trouble?: Trouble;
}

export interface Manner {
  /** Notes comparisons, look-ups and reads. */
  isWatched?: boolean;
  /** Runs the last move as `simulate` would: on every node, and then on an unlikely one. */
  isCompared?: boolean;
}

const MAX_TEXTS = 12;

export const usesPrivateFiles = (outcome: Outcome): boolean =>
  outcome.used.has('private-file') || writesPrivateFiles(outcome);

export const writesPrivateFiles = ({ job, after }: Outcome): boolean =>
  [...after].some(([name, entry]) => !isAgreed(name) && !isSameEntry(entry, job.before.get(name)));

const needsAll = (outcome: Outcome): boolean =>
  outcome.used.has('npl-order') ||
  outcome.used.has('network') ||
  outcome.sent.length > 0 ||
  usesPrivateFiles(outcome);

const textsOf = ({ inputs }: Move): string[] =>
  inputs.slice(-MAX_TEXTS).flatMap(({ data }) => slotsOf(data).flatMap(({ text }) => text ?? []));

function troubleIn(outcomes: readonly Outcome[]): Trouble | undefined {
  for (const fault of outcomes.flatMap(({ faults }) => faults)) {
    const verdict = verdictOf(fault);
    if (verdict) return { verdict, id: fault.kind };
  }
  return undefined;
}

/** Runs plans on one cluster. A result depends on the plan alone, so many may be under way. */
export class Player {
  readonly start: Visit;
  /** Whether even an empty ledger is run on processes, which is some fifty times slower. */
  isSlow = false;
  private effects?: Effects;

  constructor(
    readonly engine: Engine,
    private readonly invariants?: Invariants,
  ) {
    const after = engine.genesis;
    this.start = { move: { inputs: [] }, after, depth: 0, hasEffect: false, needsAll: false };
  }

  /** Runs two empty ledgers, to learn what changes with no input. */
  async calibrate(): Promise<Run[]> {
    const moves = [{ inputs: [] }, { inputs: [] }];
    const runs = await this.play({ from: this.start, moves }, { isWatched: true });
    const [first, second] = runs.map(({ visit }) => visit.after.trees[0]);
    const { kind, fallback } = this.engine.executor;
    this.isSlow = kind === 'process' || fallback !== undefined;
    if (first && second) this.effects = new Effects(first, second);
    return runs;
  }

  /** Ends early if the ledger stops, or at a divergence or a broken invariant. */
  async play({ from, moves }: Plan, { isWatched, isCompared }: Manner): Promise<Run[]> {
    const runs: Run[] = [];
    const rebinding = new Rebinding();
    for (const [index, planned] of moves.entries()) {
      const parent = runs.at(-1)?.visit ?? from;
      const move = rebinding.apply(planned);
      const isLast = index === moves.length - 1;
      const run = move.readonly
        ? await this.read(parent, move, isWatched)
        : await this.close(parent, move, { isWatched, isCompared: isCompared && isLast });
      runs.push(run);
      if (run.hasStopped) break;
      if (!isLast) rebinding.learn(planned.replies, run.visit.move.replies ?? []);
    }
    return runs;
  }

  private async read(parent: Visit, move: Move, isWatched?: boolean): Promise<Run> {
    const texts = textsOf(move);
    const probe = isWatched ? { texts } : undefined;
    const outcomes = await Promise.all(
      move.inputs.map((input) => this.engine.read(parent.after, input, 1, probe)),
    );
    const replies = outcomes.flatMap((outcome) => this.engine.users.outputsOf(outcome));
    const visit = {
      ...{ parent, move: { ...move, replies }, after: parent.after, depth: parent.depth + 1 },
      ...{ hasEffect: false, needsAll: parent.needsAll },
    };
    return { visit, outcomes, texts, hasStopped: true, trouble: troubleIn(outcomes) };
  }

  private async close(parent: Visit, move: Move, { isWatched, isCompared }: Manner): Promise<Run> {
    const { engine } = this;
    const texts = textsOf(move);
    const step = {
      ...move,
      probe: isWatched ? { texts } : undefined,
      secondLook: isCompared ? new SecondLook(engine.executor, engine.locator) : undefined,
    };
    const alone = !isCompared && !parent.needsAll && !hasFault(move);
    let closed = await engine.closeLedger(parent.after, { ...step, alone });
    if (alone && closed.outcomes.some(needsAll))
      closed = await engine.closeLedger(parent.after, step);

    const { outcomes, after, outputs, vote } = closed;
    const state = vote?.state;
    const visit: Visit = {
      ...{ parent, move: { ...move, replies: outputs }, after, depth: parent.depth + 1 },
      ledger: this.invariants && state && ledgerFor(closed, engine.users.codec),
      hasEffect:
        state !== undefined && (this.effects?.differ(state.job.before, state.after) ?? false),
      needsAll: outcomes.some(needsAll),
    };
    const trouble = await this.judge(closed, visit);
    const isFinal = trouble?.verdict === 'diverged' || trouble?.verdict === 'violated';
    return { visit, outcomes, texts, trouble, hasStopped: isFinal || isUnfinished(outcomes) };
  }

  private async judge({ vote, outcomes }: Closed, visit: Visit): Promise<Trouble | undefined> {
    if (vote?.split) return { verdict: 'diverged', id: 'diverged' };
    const ledgers = this.invariants ? lineageOf(visit).flatMap(({ ledger }) => ledger ?? []) : [];
    const history = ledgers.reduce(addToHistory, []);
    const broken =
      vote?.state && (await this.invariants?.check(vote.state, history, visit.after.world));
    return broken ? { verdict: 'violated', id: broken.invariant } : troubleIn(outcomes);
  }
}
