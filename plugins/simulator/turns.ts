import { availableParallelism } from 'node:os';
import { createToken, defineService } from '../../core/index.js';

/** Bounds how many clusters run at once, since each is several processes. */
export class Turns {
  private readonly waiting: (() => void)[] = [];
  private readonly running = new Set<Promise<unknown>>();

  constructor(private free: number) {}

  async take<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((start) => this.waiting.push(start));
    const result = work();
    this.running.add(result);
    try {
      return await result;
    } finally {
      this.running.delete(result);
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }

  /** Resolves when the clusters that run now have ended and cleaned up. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.running);
  }
}

export const TURNS = createToken<Turns>('simulator.turns');

export const turnsService = defineService({
  token: TURNS,
  create: () => new Turns(Math.max(2, Math.min(8, availableParallelism()))),
  dispose: (turns) => turns.drain(),
});
