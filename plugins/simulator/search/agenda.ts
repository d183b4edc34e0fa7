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
  /** How often a refusal may still be answered with the id or the sender that was wanted. */
  repairs?: number;
  /** How many more random moves follow. */
  walk?: number;
}

/** Made when its turn comes, from what is known by then. */
export type Pending = () => Trial | undefined;

/** The share of ledgers for each queue, the most promising first, and then for random moves. */
const SHARES = [10, 5, 2, 3];
const RANDOM = SHARES.length - 1;
const MAX_WAITING = 4000;

/** What to try next. No queue waits for another to empty, so none can starve the rest. */
export class Agenda {
  private readonly urgent: Trial[] = [];
  private readonly queues: Pending[][] = SHARES.map(() => []);
  private readonly spent = SHARES.map(() => 0);
  private now = 0;

  get isEmpty(): boolean {
    return this.urgent.length === 0 && this.queues.every(({ length }) => length === 0);
  }

  first(trial: Trial): void {
    this.urgent.push(trial);
  }

  add(rank: number, pending: Pending): void {
    const queue = this.queues[Math.min(rank, RANDOM - 1)] as Pending[];
    if (queue.length < MAX_WAITING) queue.push(pending);
  }

  takeUrgent(): Trial | undefined {
    return this.urgent.shift();
  }

  take(random: () => Trial): Trial {
    for (;;) {
      const dueAt = (rank: number): number => Math.max(this.spent[rank] ?? 0, this.now);
      const rank = [...SHARES.keys()]
        .filter((each) => each === RANDOM || this.queues[each]?.length)
        .reduce((best, each) => (dueAt(each) < dueAt(best) ? each : best));
      const trial = rank === RANDOM ? random() : this.queues[rank]?.shift()?.();
      if (!trial) continue;
      this.now = dueAt(rank);
      const cost = trial.moves.reduce((sum, { inputs }) => sum + 1 + inputs.length / 8, 0);
      this.spent[rank] = this.now + cost / (SHARES[rank] as number);
      return trial;
    }
  }
}
