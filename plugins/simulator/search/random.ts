import { sha256 } from '../scenario/keys.js';

/** Every choice of a search, so that a seed repeats it. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = sha256(`search ${seed}`).readUInt32BE() || 1;
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }

  between(min: number, max: number): number {
    return min + this.below(max - min + 1);
  }

  chance(share: number): boolean {
    return this.below(1e6) < share * 1e6;
  }

  pick<Item>(items: readonly [Item, ...Item[]]): Item;
  pick<Item>(items: readonly Item[]): Item | undefined;
  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  /** Calls one of the functions, each as often as its weight says. */
  branch<Result>(...options: [weight: number, run: () => Result][]): Result {
    let left = this.below(options.reduce((sum, [weight]) => sum + weight, 0));
    const [, run] = options.find(([weight]) => (left -= weight) < 0) as (typeof options)[number];
    return run();
  }
}
