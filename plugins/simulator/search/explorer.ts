import { Agenda, type Trial } from './agenda.js';
import { faultTrials } from './fault-trials.js';
import { Learner } from './learner.js';
import { NEW, Novelty, type Newness } from './novelty.js';
import { observe, type Observation } from './observation.js';
import type { Run } from './player.js';
import type { Random } from './random.js';
import { adapt, Repertoire } from './repertoire.js';
import type { Values } from './values.js';
import { leavesOf, type Move, type Visit } from './visit.js';
import { Walker } from './walker.js';

const MAX_MILESTONES = 40;
const LARGE_NUMBER = 100_000;
const USERS_TRIED = 3;
/** Of the runs on a known path, the share that is compared on all nodes, at least. */
const SAMPLED = { varied: 1 / 6, plain: 1 / 60 };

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
  private readonly novelty = new Novelty();
  private readonly learner: Learner;
  private readonly repertoire: Repertoire;
  private readonly walker: Walker;
  private readonly kinds = new WeakMap<Visit, string>();
  private readonly pathCounts = new Map<number, number>();
  /** States that a command reached first. Each command is tried on each of them. */
  private readonly milestones: { visit: Visit; waiting: Set<string> }[] = [];

  constructor(
    private readonly start: Visit,
    private readonly values: Values,
    private readonly random: Random,
  ) {
    this.learner = new Learner(this.agenda, this.novelty, values);
    this.repertoire = new Repertoire(random);
    this.walker = new Walker(start, this.repertoire, values, random, () => this.triesFaults);
  }

  get hasLeads(): boolean {
    return !this.agenda.isEmpty;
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
      const trial = this.agenda.take(() => this.walker.next());
      const isAvoided = trial.purpose
        ? !this.triesFaults
        : this.avoidsLargeNumbers && trial.moves.some(hasLargeNumber);
      if (!isAvoided) return trial;
    }
  }

  /** `trial` is given with its last run. */
  learn(run: Run, trial?: Trial): Observation {
    const { visit, hasStopped } = run;
    const seen = observe(run, this.values);
    this.kinds.set(visit, seen.kind);
    const previousKind = (visit.parent && this.kinds.get(visit.parent)) ?? '';
    const { newness, nearer } = this.novelty.add(seen, previousKind);
    this.learner.learn(seen, newness, nearer, trial);
    if (hasStopped) return seen;

    this.compareIfDue(run, seen, newness);
    if (newness < NEW.not) this.keep(seen, newness);
    if (trial?.walk) this.walker.goOn(visit, trial.walk);
    return seen;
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
    const share = isVaried ? Math.max(SAMPLED.varied, 3 / (count + 1)) : SAMPLED.plain;
    const isDue =
      newness === NEW.anywhere || (count === 0 && isSingle) || this.random.chance(share);
    if (isDue && visit.parent)
      this.agenda.first({ from: visit.parent, moves: [visit.move], purpose: 'compare' });

    if (
      !this.triesFaults ||
      (newness > NEW.anywhere && !(count === 0 && visit.hasEffect && isSingle))
    )
      return;
    for (const trial of faultTrials(run, this.start)) this.agenda.add(newness + 1, () => trial);
  }

  private keep(seen: Observation, newness: Newness): void {
    const { visit, kind } = seen;
    this.walker.keep(visit, newness);
    const role =
      visit.move.inputs.length === 1 && newness <= NEW.forItsKind && this.repertoire.add(seen);
    if (role)
      for (const milestone of this.milestones)
        this.tryOn(milestone, kind, role === 'accepted' ? NEW.inDegree : NEW.forItsKind);

    const hasMoved = visit.hasEffect || (visit.move.inputs.length === 0 && visit.depth > 1);
    if (!hasMoved || newness > NEW.forItsKind) return;
    const isMilestone = role === 'accepted' || newness === NEW.anywhere;
    const milestone = { visit, waiting: new Set<string>() };
    if (role === 'accepted' && this.milestones.length < MAX_MILESTONES)
      this.milestones.push(milestone);
    for (const each of this.repertoire.kinds)
      this.tryOn(milestone, each, isMilestone ? NEW.forItsKind : NEW.inDegree);
  }

  private tryOn(
    { visit, waiting }: (typeof this.milestones)[number],
    kind: string,
    rank: number,
  ): void {
    if (waiting.has(kind)) return;
    waiting.add(kind);
    for (let turn = 0; turn < USERS_TRIED; turn++) {
      this.agenda.add(rank + Number(turn === USERS_TRIED - 1), () => {
        waiting.delete(kind);
        const sample = this.repertoire.best(kind);
        const senders = visit.move.inputs.map(({ user }) => user);
        const user = [...new Set([sample.user, ...senders, ...this.values.cast])][turn] as string;
        return {
          from: visit,
          moves: [{ inputs: [{ user, data: adapt(sample, visit) }] }],
          repairs: 2,
        };
      });
    }
  }
}
