// Ways to close the gap between two numbers that no input holds: a total, a count, or an age.
import { inTypeOf } from './correspondence.js';
import type { Flips } from './flips.js';
import { isOrder, type Event, type Observation } from './observation.js';
import { mapLeaves, numberIn, type Json } from './slots.js';
import type { Values } from './values.js';
import { effectiveVisits, lineageOf, recall, replacing, waitFor } from './visit.js';
import type { Move, Plan, Visit } from './visit.js';

const MAX_COPIES = 500;
const MAX_USERS = 60;
const MAX_LEDGERS = 64;
/** A ledger's number up to this may equal a count by chance. */
const SMALL_COUNT = 8;
const MAX_CYCLES = 12;
const MAX_WAIT_MS = 20 * 365 * 86_400_000;
/** Each unit of time, with the gaps that a contract is likely to count in it. */
const TIME_UNITS = [
  { ms: 1, from: 5000, to: Infinity },
  { ms: 1000, from: 60, to: 1e9 },
  { ms: 86_400_000, from: 0, to: 800 },
  { ms: 3_600_000, from: 0, to: 200 },
];
const NUMBERS_NUDGED = 4;
const MOVES_REPEATED = 3;

type Variation = 'same' | 'fresh' | 'others';

export class Approaches {
  private readonly visit: Visit;

  constructor(
    private readonly seen: Observation,
    private readonly flips: Flips,
    private readonly values: Values,
  ) {
    this.visit = seen.visit;
  }

  /** One of each way first. */
  of(event: Event, distance: number): Plan[] {
    const [a, b] = [event.a as number, event.b as number];
    const gap = Math.ceil(distance);
    const exact = event.field ? [] : this.exactWaits(a, b, gap);
    if (exact.length > 0) return exact;
    const count = event.type === 'equal' ? gap : gap + 1;
    // Where one side was sent, the other is what has to move.
    if (event.field) {
      const nudges = this.nudges(a, b, this.flips.earlier);
      // A small count often equals an id by chance.
      const mayBeCount = isOrder(event.type) && Math.max(a, b) <= SMALL_COUNT;
      return mayBeCount ? [...this.repeats(count), ...nudges] : nudges;
    }
    const ways = [this.waits(gap), this.repeats(count), this.nudges(a, b)];
    const turns = Math.max(...ways.map(({ length }) => length));
    return Array.from({ length: turns }, (_, turn) =>
      ways.flatMap((plans) => plans[turn] ?? []),
    ).flat();
  }

  nudges(a: number, b: number, fields = [...this.seen.fields, ...this.flips.earlier]): Plan[] {
    const gap = Math.abs(a - b);
    const ratio = Math.max(a, b) / Math.min(a, b);
    return fields
      .filter(
        ({ value, path, name, isWord }) =>
          numberIn(value) !== undefined && !(isWord && name) && !this.seen.selectors.includes(path),
      )
      .slice(0, NUMBERS_NUDGED)
      .flatMap((field) => {
        const value = numberIn(field.value) as number;
        const tries = [value + gap + 1, value + gap, value - gap, Math.ceil(value * ratio) + 1];
        return [...new Set(tries)]
          .filter((each) => each !== value && each >= 0 && Number.isFinite(each))
          .map((each) =>
            this.flips.edit({ field, data: field.put(inTypeOf(field.value, each)) }).plan(),
          );
      });
  }

  /** Where one side is the ledger's number, or its time in milliseconds or seconds. */
  private exactWaits(a: number, b: number, gap: number): Plan[] {
    const { timestamp: now, seqNo } = this.visit.after.chain;
    if (Math.min(a, b) === seqNo && seqNo > SMALL_COUNT) return this.waits(gap).slice(0, 2);
    const unit = [1, 1000].find((each) => Math.abs(Math.min(a, b) * each - now) < 60_000);
    if (unit === undefined) return [];
    const { roundtime } = this.visit.after.chain.config.consensus;
    return [gap * unit, gap * unit - roundtime].flatMap((ms) => this.after(this.lapse(ms)));
  }

  private waits(gap: number): Plan[] {
    const { roundtime } = this.visit.after.chain.config.consensus;
    const ledgers = [gap + 1, gap].filter((count) => count > 0 && count * roundtime <= MAX_WAIT_MS);
    const times = TIME_UNITS.filter(({ from, to }) => gap >= from && gap <= to).map(
      ({ ms }) => (gap + 1) * ms,
    );
    // A contract may count ledgers itself, and then each has to run.
    const idle =
      gap > 1 && gap < (this.visit.move.inputs.length === 0 ? MAX_LEDGERS : MAX_CYCLES)
        ? [Array.from({ length: gap + 1 }, () => waitFor(1))]
        : [];
    return [
      ...ledgers.map((count) => [waitFor(count)]),
      ...times.map((ms) => this.lapse(ms)),
      ...idle,
    ].flatMap((moves) => this.after(moves));
  }

  private lapse(ms: number): Move[] {
    return ms > 0 && ms <= MAX_WAIT_MS ? [{ inputs: [], advanceMs: ms }] : [];
  }

  private after(wait: Move[]): Plan[] {
    return wait.length === 0 ? [] : [replacing(this.visit, this.visit, [...wait, this.visit.move])];
  }

  private repeats(count: number): Plan[] {
    if (count < 1 || count > MAX_COPIES) return [];
    const { visit } = this;
    const effective = effectiveVisits(visit);
    const plans: Plan[] = [];
    for (const each of effective.slice(0, MOVES_REPEATED)) {
      const last = { ...each.move, inputs: each.move.inputs.slice(-1) };
      for (const variation of ['same', 'fresh', 'others'] as const) {
        if (variation === 'others' && count > MAX_USERS) continue;
        const copies = this.copy([last], each, count, variation);
        const together = { inputs: copies.flatMap(({ inputs }) => inputs) };
        plans.push(replacing(visit, each, [each.move, together]));
        // A contract may take one input from a user in each ledger.
        if (variation === 'fresh' && count > 1 && count <= MAX_LEDGERS)
          plans.push(replacing(visit, each, [each.move, ...copies]));
      }
    }
    // What is counted may take several moves, such as to join and then to vote.
    for (const first of count <= MAX_CYCLES ? effective.slice(1, MOVES_REPEATED + 1) : []) {
      const cycle = lineageOf(visit)
        .slice(first.depth - 1)
        .map(({ move }) => move);
      if (cycle.length > MOVES_REPEATED + 2) break;
      for (const variation of ['fresh', 'others'] as const)
        plans.push({ from: visit, moves: this.copy(cycle, first, count, variation) });
    }
    return plans;
  }

  /** The moves from `first` on, `count` times over. What they brought in is new each time. */
  private copy(moves: Move[], first: Visit, count: number, variation: Variation): Move[] {
    const { values } = this;
    const { sent, replied } = recall(first.parent ?? first);
    const older = new Set([...sent, ...replied].map(({ value }) => value));
    const sender = this.visit.move.inputs.at(-1)?.user;
    const replaced = moves.length > 1 ? sender : moves[0]?.inputs[0]?.user;
    const taken = new Set(
      lineageOf(this.visit).flatMap(({ move }) => move.inputs.map(({ user }) => user)),
    );
    const newcomers = Array.from(
      { length: variation === 'others' ? count + taken.size : 0 },
      (_, index) => values.nthUser(index),
    ).filter((user) => !taken.has(user));

    return Array.from({ length: count }, (_, turn) => {
      const words = new Map<Json, string>();
      const refresh = ({ value }: { value: Json }): Json | undefined => {
        if (variation === 'same' || older.has(value)) return undefined;
        if (typeof value === 'number')
          return variation === 'fresh' && value > 10 ? value + turn + 1 : undefined;
        if (!values.isMadeUp(value)) return undefined;
        if (!words.has(value)) words.set(value, values.word());
        return words.get(value);
      };
      return moves.map(({ inputs, replies, skip, advanceMs }) => ({
        inputs: inputs.map(({ user, data }) => ({
          user: (user === replaced && newcomers[turn]) || user,
          data: mapLeaves(data, refresh),
        })),
        ...(moves.length > 1 && { replies, skip, advanceMs }),
      }));
    }).flat();
  }
}
