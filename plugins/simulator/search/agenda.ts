import type { Plan } from './visit.js';

/** A comparison whose other outcome a trial is meant to reach. */
export interface Goal {
  outcome: number;
  /** The outcomes on the way to it. One that is not among them turned the trial aside. */
  route: ReadonlySet<number>;
  /** What was changed so far, and is not to be changed back. */
  targets: readonly string[];
}

export interface Trial extends Plan {
  purpose?: 'compare' | 'fault' | 'outage';
  goal?: Goal;
  /** The comparison that suggested it, and what it changes. */
  origin?: string;
  /** How often a refusal may still be answered with the id or the sender that was wanted. */
  repairs?: number;
  /** Where it tries a word that no comparison asked for, and how far it got without. */
  guess?: { path: string; reach: number };
  /** Whether its inputs were given the nonces that are due. */
  isNumbered?: boolean;
  /** Whether every command is to be tried on the state that it leaves, new or not. */
  isMilestone?: boolean;
  /** Whether it goes before all that is waiting. */
  isUrgent?: boolean;
  /** How many more random moves follow. */
  walk?: number;
}

/** Made when its turn comes, from what is known by then. */
export type Pending = () => Trial | undefined;

/** The share of ledgers for each queue, the most promising first, and then for random moves. */
const SHARES = [12, 6, 2, 3];
const RANDOM = SHARES.length - 1;
const MAX_WAITING = 4000;
const GROUP_HEAD = 4;
/** Of this many turns, one is kept for the queues. */
const OPENER_TURNS = 3;

/** One rank's trials. The first few that a run suggests get more turns than its many others. */
class Queue {
  size = 0;
  private readonly byPlace: Pending[][] = [];
  private place = 0;
  private turn = 0;

  startGroup(): void {
    this.place = 0;
  }

  add(pending: Pending): void {
    if (this.size >= MAX_WAITING) return;
    this.size++;
    (this.byPlace[Math.floor(Math.log2(1 + this.place++ / GROUP_HEAD))] ??= []).push(pending);
  }

  take(): Trial | undefined {
    this.size--;
    // Every second turn is the first list's, every fourth the second's, and so on.
    const due = this.byPlace[Math.log2(++this.turn & -this.turn)];
    return (due?.length ? due : this.byPlace.find((waiting) => waiting?.length))?.shift()?.();
  }
}

/** What to try next. No queue waits for another to empty, so none can starve the rest. */
export class Agenda {
  private readonly urgent: Trial[] = [];
  private readonly openers: Pending[] = [];
  private turns = 0;
  private readonly queues = SHARES.map(() => new Queue());
  private readonly spent = SHARES.map(() => 0);
  private now = 0;

  first(trial: Trial): void {
    this.urgent.push(trial);
  }

  /** For a step towards a command that has never worked. Each waits for the last, so none may queue long. */
  ahead(pending: Pending): void {
    if (this.openers.length < MAX_WAITING) this.openers.push(pending);
  }

  /** What is added from now on has one reason, and is given the likeliest first. */
  startGroup(): void {
    for (const queue of this.queues) queue.startGroup();
  }

  add(rank: number, pending: Pending): void {
    this.queues[Math.min(rank, RANDOM - 1)]?.add(pending);
  }

  takeUrgent(): Trial | undefined {
    return this.urgent.shift();
  }

  /** While `isLearning`, random moves run only if nothing else waits. */
  take(random: () => Trial, isLearning: boolean): Trial {
    const isOpenersTurn = ++this.turns % OPENER_TURNS > 0;
    while (isOpenersTurn && this.openers.length > 0) {
      const opener = this.openers.shift()?.();
      if (opener) return opener;
    }
    for (;;) {
      const dueAt = (rank: number): number => Math.max(this.spent[rank] ?? 0, this.now);
      const waiting = [...SHARES.keys()].filter((each) => this.queues[each]?.size);
      const rank = (isLearning && waiting.length > 0 ? waiting : [...waiting, RANDOM]).reduce(
        (best, each) => (dueAt(each) < dueAt(best) ? each : best),
      );
      const trial = rank === RANDOM ? random() : this.queues[rank]?.take();
      if (!trial) continue;
      this.now = dueAt(rank);
      const cost = trial.moves.reduce((sum, { inputs }) => sum + 1 + inputs.length / 8, 0);
      this.spent[rank] = this.now + cost / (SHARES[rank] as number);
      return trial;
    }
  }
}
