import type { Instrumented } from '../coverage/instrument.js';
import { Agenda, type Trial } from './agenda.js';
import { Counter } from './counter.js';
import { faultTrials, outageThen } from './fault-trials.js';
import { Learner } from './learner.js';
import { NEW, Novelty, type Newness } from './novelty.js';
import { observe, opcodePaths, reachOf, wordAt, type Observation } from './observation.js';
import { writesPrivateFiles, type Run } from './player.js';
import type { Random } from './random.js';
import { adapt, commandOf, Repertoire, type Sample } from './repertoire.js';
import { Shortfalls } from './shortfalls.js';
import { mapLeaves, type Json, type Slot } from './slots.js';
import { groupPlan, twinPlans } from './twins.js';
import { isPublicKey, type Values } from './values.js';
import { leavesOf, lineageOf, type Input, type Move, type Visit } from './visit.js';
import { stateOf, Walker } from './walker.js';

const MAX_MILESTONES = 40;
const LARGE_NUMBER = 100_000;
const MAX_VARIED_DEPTH = 16;
const RUNS_TO_SETTLE = 100;
const RESPELLINGS = 6;
const MAX_SPLIT = 6;
const RECENT_MILESTONES = 3;
const MAX_TRIED = 2000;
const USERS_TRIED = 3;
const MAX_PRIVATE_WRITERS = 8;
/** The rest keep a stale number, which is how a replay is tried. */
const SHARE_NUMBERED = 0.9;
/** Of the runs on a known path, the share that is compared on all nodes, at least. */
const SAMPLED = { varied: 1 / 6, plain: 1 / 60 };

interface Milestone {
  visit: Visit;
  /** The kinds that are on the agenda for it. */
  waiting: Set<string>;
}

/** The same for runs that took the same branches about as often. */
function pathOf({ hits }: Observation): number {
  return hits.reduce(
    (hash, value, index) => (Math.imul(hash, 31) + (index % 2 ? Math.min(value, 2) : value)) | 0,
    0,
  );
}

const hasLargeNumber = ({ inputs }: Move): boolean =>
  leavesOf(inputs).some(({ value }) => Math.abs(Number(value)) >= LARGE_NUMBER);

/** Decides what to try next, from what the trials so far have shown. It runs nothing itself. */
export class Explorer {
  triesFaults = true;
  /** Set once a run has passed a limit. The usual reason is a loop up to a number that was sent. */
  avoidsLargeNumbers = false;
  private readonly agenda = new Agenda();
  private readonly counter = new Counter();
  private readonly novelty: Novelty;
  private readonly learner: Learner;
  private readonly repertoire: Repertoire;
  private readonly shortfalls: Shortfalls;
  private readonly walker: Walker;
  private readonly kinds = new WeakMap<Visit, string>();
  private readonly pathCounts = new Map<number, number>();
  /** States that a command reached first. Each command is tried on each of them. */
  private readonly milestones: Milestone[] = [];
  /** By kind, a visit that wrote a private file, and the kinds that have followed its outage. */
  private readonly privateWriters = new Map<string, { visit: Visit; followers: Set<string> }>();
  /** Those of them that the project's own commands reached. */
  private readonly ownMilestones: Visit[] = [];
  private readonly commandWords = new Set<string>();
  private readonly sentAsPrivileged = new Set<string>();
  private readonly tried = new WeakMap<Visit, Set<string>>();
  private mostVariety = 0;
  private runsSinceNews = 0;

  constructor(
    private readonly start: Visit,
    private readonly values: Values,
    private readonly random: Random,
    code: Instrumented,
  ) {
    this.novelty = new Novelty(code);
    this.learner = new Learner(this.agenda, this.novelty, values);
    this.repertoire = new Repertoire(random);
    this.shortfalls = new Shortfalls(values);
    this.walker = new Walker(start, this.repertoire, values, random, () => this.triesFaults);
  }

  /** While it is, each result may change what is best tried next. */
  get isLearning(): boolean {
    return this.runsSinceNews < RUNS_TO_SETTLE;
  }

  /** Starts from these sequences, and from messages that say nothing yet. */
  seed(sequences: Move[][]): void {
    const { values, start: from, agenda } = this;
    const [user = ''] = values.cast;
    const blanks = values.isBinary ? [{}] : [{}, values.word(), [values.word()], [{}]];
    for (const moves of sequences) agenda.first({ from, moves });
    for (const data of blanks) {
      agenda.first({ from, moves: [{ inputs: [{ user, data }] }] });
      agenda.add(NEW.inDegree, () => ({
        from,
        moves: [{ inputs: [{ user, data }], readonly: true }],
      }));
    }
  }

  /** A comparison on all nodes that is owed, or a first sequence. */
  nextUrgent(): Trial | undefined {
    return this.agenda.takeUrgent();
  }

  next(): Trial {
    for (;;) {
      const trial = this.numbered(this.agenda.take(() => this.walker.next(), this.isLearning));
      const isAvoided =
        trial.purpose && trial.purpose !== 'compare'
          ? !this.triesFaults
          : this.avoidsLargeNumbers && trial.moves.some(hasLargeNumber);
      if (!isAvoided && (trial.walk !== undefined || this.isUntried(trial))) return trial;
    }
  }

  private numbered(trial: Trial): Trial {
    const moves = trial.purpose ? undefined : this.counter.number(trial);
    return moves && this.random.chance(SHARE_NUMBERED)
      ? { ...trial, moves, isNumbered: true }
      : trial;
  }

  /** Several hints often come to the same trial. */
  private isUntried({ from, moves, purpose }: Trial): boolean {
    const id = JSON.stringify([purpose, moves.map((move) => ({ ...move, replies: undefined }))]);
    const tried = this.tried.get(from) ?? new Set<string>();
    if (tried.has(id)) return false;
    if (tried.size < MAX_TRIED) this.tried.set(from, tried.add(id));
    return true;
  }

  /** `trial` is given with its last run. */
  learn(run: Run, trial?: Trial): Observation {
    const { visit, hasStopped } = run;
    const previousKind = (visit.parent && this.kinds.get(visit.parent)) ?? '';
    const seen = observe(run, this.values, this.commandWords);
    const { newness, nearer } = this.novelty.add(seen, previousKind);
    const guessed = seen.fields.find(({ path }) => path === trial?.guess?.path);
    const isDeeper = newness <= NEW.forItsKind && reachOf(seen) > (trial?.guess?.reach ?? Infinity);
    if (typeof guessed?.value === 'string' && isDeeper && !this.commandWords.has(wordAt(guessed))) {
      this.commandWords.add(wordAt(guessed));
      this.agenda.first({ from: visit.parent ?? visit, moves: [visit.move] });
    }
    this.kinds.set(visit, seen.kind);
    this.counter.learn(seen, trial?.isNumbered === true);
    this.runsSinceNews = newness === NEW.anywhere ? 0 : this.runsSinceNews + 1;
    for (const path of opcodePaths(seen, this.values)) this.commandWords.add(path);
    const mended = this.learner.learn(seen, newness, nearer, trial);
    if (hasStopped) return seen;

    this.compareIfDue(run, seen, newness);
    const rank = Math.min(newness, this.rankOfVariety(visit));
    if (rank < NEW.not) this.keep(seen, newness, rank);
    if (trial?.isMilestone && visit.hasEffect) this.tryOwn(visit, this.repertoire.kinds);
    if (rank < NEW.not && this.triesFaults) this.tryAfterOutages(run, seen);
    this.tryAsPrivileged();
    for (const [kind, funded] of this.shortfalls.learn(seen))
      this.agenda.ahead(() => (this.repertoire.works(kind) ? undefined : funded));
    const { inputs } = visit.move;
    // One input at a time shows which of them it was.
    if (newness === NEW.anywhere && inputs.length > 1 && inputs.length <= MAX_SPLIT && visit.parent)
      this.agenda.first({
        from: visit.parent,
        moves: inputs.map((input) => ({ inputs: [input] })),
      });
    if (mended) this.walker.resume(mended);
    else if (trial?.walk) this.walker.goOn(visit, trial.walk, seen.selectors);
    return seen;
  }

  private tryAfterOutages({ visit, outcomes }: Run, { kind }: Observation): void {
    const { privateWriters, repertoire } = this;
    const isWriter =
      visit.depth > 1 && visit.move.inputs.length === 1 && outcomes.some(writesPrivateFiles);
    if (isWriter && !privateWriters.has(kind) && privateWriters.size < MAX_PRIVATE_WRITERS)
      privateWriters.set(kind, { visit, followers: new Set() });
    for (const { visit: writer, followers } of privateWriters.values()) {
      for (const next of repertoire.kinds.filter(
        (each) => !followers.has(each) && !repertoire.best(each).isMalformed,
      )) {
        followers.add(next);
        this.agenda.startGroup();
        this.agenda.add(NEW.forItsKind, () =>
          outageThen(writer, this.recast(repertoire.best(next), writer, 0), this.start),
        );
      }
    }
  }

  /** The check of who may send a command is not always in sight, so each such user tries each. */
  private tryAsPrivileged(): void {
    const { repertoire, sentAsPrivileged } = this;
    for (const user of this.values.enlisted) {
      for (const kind of repertoire.kinds) {
        if (sentAsPrivileged.has(`${user} ${kind}`)) continue;
        sentAsPrivileged.add(`${user} ${kind}`);
        this.agenda.ahead(() => {
          const { data, user: sender } = repertoire.best(kind);
          const moves = [{ inputs: [{ user, data }] }];
          return sender === user || repertoire.works(kind)
            ? undefined
            : { from: this.start, moves };
        });
      }
    }
  }

  /** A command may need what two unrelated ones did, so a state that more have shaped is news. */
  private rankOfVariety(visit: Visit): Newness {
    if (!visit.hasEffect || visit.move.inputs.length !== 1 || visit.depth > MAX_VARIED_DEPTH)
      return NEW.not;
    const steps = lineageOf(visit).filter(
      ({ hasEffect, move }) => hasEffect && move.inputs.length === 1,
    );
    const kinds = new Set(steps.map((step) => this.kinds.get(step)));
    const acts = new Set(
      steps.map((step) => `${this.kinds.get(step)} ${step.move.inputs[0]?.user}`),
    );
    const variety = kinds.size * 2 + Math.min(acts.size, kinds.size * 2);
    if (variety <= this.mostVariety) return NEW.not;
    this.mostVariety = variety;
    return NEW.forItsKind;
  }

  /** One node cannot disagree, so what is new, or used something that varies, runs on all. */
  private compareIfDue(run: Run, seen: Observation, newness: Newness): void {
    const { visit, outcomes } = run;
    const path = pathOf(seen);
    const count = this.pathCounts.get(path) ?? 0;
    this.pathCounts.set(path, count + 1);
    const isVaried = outcomes.some(
      ({ used, overlapped, uncontrolled }) =>
        overlapped || uncontrolled.length > 0 || [...used].some((source) => source !== 'io-timing'),
    );
    const isSingle = visit.move.inputs.length <= 1;
    const share =
      isVaried && outcomes.length === 1 ? Math.max(SAMPLED.varied, 3 / (count + 1)) : SAMPLED.plain;
    const isDue =
      newness === NEW.anywhere || (count === 0 && isSingle) || this.random.chance(share);
    if (isDue && visit.parent)
      this.agenda.first({ from: visit.parent, moves: [visit.move], purpose: 'compare' });

    const isLocalised = outcomes.some(({ used }) => used.has('locale'));
    for (let turn = 0; isLocalised && count === 0 && turn < RESPELLINGS; turn++)
      this.agenda.add(newness + 1, () => ({ ...this.walker.respell(visit), purpose: 'compare' }));

    if (
      !this.triesFaults ||
      (newness > NEW.anywhere && !(count === 0 && visit.hasEffect && isSingle))
    )
      return;
    this.agenda.startGroup();
    for (const trial of faultTrials(run, this.start)) {
      if (trial.isUrgent) this.agenda.first(trial);
      else this.agenda.add(newness + 1, () => trial);
    }
  }

  private keep(seen: Observation, newness: Newness, rank: number): void {
    const { visit } = seen;
    const kind = commandOf(seen);
    this.walker.keep(visit, rank);
    const isSample = visit.move.inputs.length === 1 && newness <= NEW.forItsKind;
    const role = isSample ? this.repertoire.add(seen) : undefined;
    if (role && this.repertoire.kinds.includes(kind)) {
      this.tryAll(
        this.milestones.toReversed(),
        [kind],
        role === 'accepted' ? NEW.inDegree : NEW.forItsKind,
      );
      this.agenda.add(NEW.inDegree, () => ({
        from: stateOf(visit),
        moves: [{ ...visit.move, readonly: true }],
      }));
    }

    for (const milestone of role === 'deepest' ? this.ownMilestones.slice(-RECENT_MILESTONES) : [])
      this.tryOwn(milestone, [kind]);

    for (const plan of role === 'accepted' ? twinPlans(seen, this.values) : [])
      this.agenda.add(NEW.forItsKind, () => ({ ...plan, purpose: 'compare' }));

    const group = role === 'accepted' && groupPlan(seen, this.values);
    if (group) this.agenda.ahead(() => ({ ...group, isMilestone: true }));

    const hasMoved = visit.hasEffect || (visit.move.inputs.length === 0 && visit.depth > 1);
    if (!hasMoved || rank > NEW.forItsKind) return;
    const isFirst = role === 'accepted' || newness === NEW.anywhere || rank < newness;
    const milestone = { visit, waiting: new Set<string>() };
    if ((role === 'accepted' || rank < newness) && this.milestones.length < MAX_MILESTONES)
      this.milestones.push(milestone);
    const isOwn = !this.novelty.builtIns.has(kind);
    if (isOwn && role === 'accepted') this.ownMilestones.push(visit);
    // What a command has made for the first time is likely what those that never worked were missing.
    if (isOwn && visit.hasEffect && (role === 'accepted' || newness === NEW.anywhere))
      this.tryOwn(
        visit,
        this.repertoire.kinds.filter((each) => !this.repertoire.works(each)),
      );
    this.tryAll(
      [milestone],
      this.repertoire.kinds,
      isFirst && isOwn ? NEW.forItsKind : NEW.inDegree,
    );
  }

  /** Tries at once those of the commands that stop short of some of the project's own code. */
  private tryOwn(visit: Visit, kinds: string[]): void {
    const { novelty, repertoire } = this;
    const stuck = kinds.filter((kind) => novelty.frontierOf(kind, true) > 0);
    for (let turn = 0; turn < USERS_TRIED; turn++) {
      for (const kind of stuck) {
        this.agenda.ahead(() => {
          const sample = repertoire.best(kind);
          if (novelty.frontierOf(kind, true) === 0 || sample.isMalformed) return undefined;
          return {
            from: visit,
            moves: [{ inputs: [this.recast(sample, visit, turn)] }],
            repairs: 2,
          };
        });
      }
    }
  }

  /** Has each of the commands sent in each of the states, by several users. */
  private tryAll(milestones: Milestone[], kinds: string[], rank: number): void {
    const { novelty, repertoire } = this;
    // A command that stops short of code that never ran is waiting for some state.
    const least = Math.min(...repertoire.kinds.map((kind) => novelty.frontierOf(kind)));
    const hopes = new Map(kinds.map((kind) => [kind, novelty.frontierOf(kind) - least]));
    const ready = kinds.filter((kind) => !repertoire.best(kind).isMalformed);
    const hopeful = ready.filter((kind) => hopes.get(kind));
    const pairs = milestones.flatMap((milestone, age) =>
      [...new Set([...hopeful, ...ready])].map((kind) => {
        const isUrgent = rank < NEW.inDegree && age < RECENT_MILESTONES && hopeful.includes(kind);
        return { ...milestone, kind, isUrgent };
      }),
    );
    const due = pairs.filter(({ waiting, kind, isUrgent }) => isUrgent || !waiting.has(kind));
    this.agenda.startGroup();
    for (let turn = 0; turn < USERS_TRIED; turn++) {
      for (const { visit, waiting, kind, isUrgent } of due) {
        waiting.add(kind);
        const delay = Number(turn === USERS_TRIED - 1) + Number(novelty.builtIns.has(kind));
        this.agenda.add(rank - Number(isUrgent) + delay, () => {
          waiting.delete(kind);
          const input = this.recast(repertoire.best(kind), visit, turn);
          return { from: visit, moves: [{ inputs: [input] }], repairs: 2 };
        });
      }
    }
  }

  /** The sample as its own sender sends it, then those whom the state's last move named, and others. */
  private recast(sample: Sample, visit: Visit, turn: number): Input {
    const { values } = this;
    const { inputs } = visit.move;
    const named = leavesOf(inputs).flatMap(({ value }) =>
      isPublicKey(value) ? values.userWith(value) : [],
    );
    const users = [sample.user, ...named, ...inputs.map((input) => input.user), ...values.cast];
    const user = [...new Set(users)][turn] as string;
    // The two change places, so that nobody comes to deal with themselves.
    const swap = ({ value }: Slot): Json | undefined =>
      value === values.keyOf(user) ? values.keyOf(sample.user) : undefined;
    return { user, data: mapLeaves(adapt(sample, visit, values), swap) };
  }
}
