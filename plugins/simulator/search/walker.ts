import type { Trial } from './agenda.js';
import { inTypeOf } from './correspondence.js';
import { outsideMoves } from './outside-moves.js';
import type { Random } from './random.js';
import { adapt, type Repertoire, type Sample } from './repertoire.js';
import { isLeaf, mapLeaves, numberIn, slotsOf, type Json, type Slot } from './slots.js';
import { isPublicKey, type Values } from './values.js';
import { lineageOf, movesOf, recall, replacing, waitFor, withInput } from './visit.js';
import type { Input, Move, Plan, Visit } from './visit.js';

const MAX_KEPT = 3000;
const MAX_DEPTH = 40;
const MAX_WALK = 24;
const DAY_MS = 86_400_000;
const LOCAL_LETTERS = ['ä', 'z', 'ö', 'Z', 'aa', 'b', 'ch', 'd', 'I', 'i'] as const;

/** The state to go on from. A move that did nothing only makes a sequence longer. */
export const stateOf = (visit: Visit): Visit =>
  visit.hasEffect || visit.move.inputs.length === 0 ? visit : (visit.parent ?? visit);

/** Random sequences of known commands. They find what no single comparison points to. */
export class Walker {
  private readonly kept: { visit: Visit; uses: number }[];
  private readonly underWay: (() => Trial)[] = [];

  constructor(
    private readonly start: Visit,
    private readonly repertoire: Repertoire,
    private readonly values: Values,
    private readonly random: Random,
    private readonly triesFaults: () => boolean,
  ) {
    this.kept = [{ visit: start, uses: 0 }];
  }

  /** A visit with a lower `rank` is chosen more often. */
  keep(visit: Visit, rank: number): void {
    const { kept } = this;
    if (visit.depth > MAX_DEPTH * 4) return;
    kept[kept.length < MAX_KEPT ? kept.length : this.random.below(MAX_KEPT)] = {
      visit,
      uses: rank * 2,
    };
  }

  goOn(visit: Visit, left: number, selectors: string[]): void {
    if (left <= 0 || visit.depth >= MAX_DEPTH) return;
    const from = stateOf(visit);
    const [last, other] = visit.move.inputs;
    // A game or an auction is one command, sent many times in turns.
    const isRepeated = last && !other && visit.hasEffect && this.random.chance(0.4);
    this.underWay.push(() =>
      isRepeated ? this.repeat(from, { ...last, selectors }, left) : this.step(from, left - 1),
    );
  }

  resume(trial: Trial): void {
    this.underWay.push(() => trial);
  }

  next(): Trial {
    const walk = this.underWay.shift();
    if (walk) return walk();
    const { random } = this;
    const visit = this.choose();
    const earlier = random.pick(lineageOf(visit).slice(-6));
    if (!earlier) return this.step(visit, random.below(MAX_WALK));
    return random.branch<Trial>(
      [3, () => this.step(stateOf(visit), random.below(MAX_WALK))],
      [1, () => this.step(this.start, random.below(MAX_WALK))],
      [4, () => replacing(visit, earlier, [this.move(earlier.parent ?? earlier), earlier.move])],
      [3, () => replacing(visit, earlier, [this.vary(earlier)])],
      [
        1,
        () => ({ from: stateOf(visit), moves: [{ inputs: [this.input(visit)], readonly: true }] }),
      ],
    );
  }

  /** The sequence, with words that locales sort and capitalise differently. */
  respell(visit: Visit): Plan {
    const { random, values } = this;
    const spellings = new Map<Json, string>();
    const isConsistent = random.chance(0.5);
    const spell = ({ value }: Slot): string | undefined => {
      if (!values.isMadeUp(value)) return undefined;
      const spelling =
        (isConsistent && spellings.get(value)) || random.pick(LOCAL_LETTERS) + value.slice(2);
      spellings.set(value, spelling);
      return spelling;
    };
    const moves = movesOf(visit).map((move) => ({
      ...move,
      inputs: move.inputs.map(({ user, data }) => ({ user, data: mapLeaves(data, spell) })),
    }));
    return { from: this.start, moves };
  }

  private choose(): Visit {
    const rivals = [0, 1, 2].flatMap(() => this.random.pick(this.kept) ?? []);
    const chosen = rivals.reduce((best, each) => (each.uses < best.uses ? each : best));
    chosen.uses++;
    return chosen.visit;
  }

  private step(from: Visit, walk: number): Trial {
    const moves = outsideMoves(from, this.random, this.values, this.triesFaults());
    if (moves) return { from, moves, walk };
    return { from, moves: [this.move(from)], walk, repairs: this.random.chance(0.5) ? 2 : 0 };
  }

  private repeat(from: Visit, sample: Sample, walk: number): Trial {
    const inputs = [{ user: this.values.anyUser(), data: this.mutate(sample, from) }];
    return { from, moves: [{ inputs }], walk, repairs: 2 };
  }

  private move(from: Visit): Move {
    const { random } = this;
    const inputs = (count: number): Move => ({
      inputs: Array.from({ length: count }, () => this.input(from)),
    });
    return random.branch<Move>(
      [36, () => inputs(1)],
      [6, () => inputs(random.between(2, 6))],
      [4, () => this.echo(from)],
      [2, () => waitFor(random.pick([1, 1, 2, 3, 5, 10, 30, 100, 1000, 100_000]))],
      [1, () => ({ inputs: [], advanceMs: random.pick([0.001, 0.05, 1, 8, 31, 400]) * DAY_MS })],
    );
  }

  /** One command several times in a ledger, which is where handlers race and payments double. */
  private echo(from: Visit): Move {
    const { random, values } = this;
    const sample = this.sample();
    const first = this.input(from, sample);
    const [isShared, isVaried] = [random.chance(0.5), random.chance(0.5)];
    const copies = Array.from({ length: random.pick([1, 1, 2, 2, 4, 11]) }, () => ({
      user: isShared ? values.anyUser() : first.user,
      data: isVaried ? this.mutate({ ...sample, ...first }, from) : first.data,
    }));
    return { inputs: [first, ...copies] };
  }

  private sample(): Sample {
    return this.repertoire.any() ?? { user: this.values.anyUser(), data: {}, selectors: [] };
  }

  private input(from: Visit, sample = this.sample()): Input {
    const { random } = this;
    const user = random.chance(0.35) ? sample.user : this.values.anyUser();
    let data = random.chance(0.5) ? adapt(sample, from, this.values) : sample.data;
    while (random.chance(0.4)) data = this.mutate({ ...sample, user, data }, from);
    return { user, data };
  }

  private vary({ move, parent }: Visit): Move {
    const index = this.random.below(move.inputs.length);
    const input = move.inputs[index];
    if (!input || !parent) return this.move(parent ?? this.start);
    if (this.random.chance(0.25)) return withInput(move, index, { user: this.values.anyUser() });
    const selectors = slotsOf(input.data).filter(({ value }) => this.values.isSpelledOut(value));
    const sample = { ...input, selectors: selectors.map(({ path }) => path) };
    return withInput(move, index, { data: this.mutate(sample, parent) });
  }

  private mutate({ user, data, selectors }: Sample, from: Visit): Json {
    const { random, values } = this;
    const slots = slotsOf(data);
    const free = slots.filter(
      ({ path }) =>
        path !== '' &&
        !selectors.some(
          (each) => path === each || path.startsWith(`${each}#`) || each.startsWith(`${path}#`),
        ),
    );
    if (free.length === 0 && selectors.length > 0 && random.chance(0.8)) return data;
    const slot = random.pick(free.length > 0 && random.chance(0.95) ? free : slots) as Slot;
    const value = random.branch<Json | undefined>(
      [14, () => this.alike(slot.value, from)],
      [
        4,
        () =>
          random.pick(recall(from)[random.pick(['replied', 'sent'] as const)])?.value ??
          values.word(),
      ],
      [2, () => random.pick(values.ofEachType(user))],
      [1, () => random.pick(values.literals.strings) ?? null],
      [1, () => random.pick([undefined, null, false, [], [slot.value]])],
    );
    return slot.put(value);
  }

  /** Another value of the same type. */
  private alike(value: Json, from: Visit): Json {
    const { random, values } = this;
    const { replied, sent } = recall(from);
    const known = [...replied, ...sent].map((slot) => slot.value);
    const number = numberIn(value);
    if (isPublicKey(value)) return values.keyOf(values.anyUser());
    if (number !== undefined) {
      const { seqNo, timestamp } = from.after.chain;
      const other = random.branch(
        [4, () => random.pick(known.filter((each) => typeof each === 'number')) ?? 1],
        [4, () => values.oddNumber()],
        [
          3,
          () =>
            random.pick([
              number + 1,
              number - 1,
              number * 2,
              number * 100,
              -number,
              Math.floor(number / 2),
            ]),
        ],
        [4, () => random.between(0, 9)],
        [
          1,
          () =>
            random.pick([seqNo + random.between(1, 6), timestamp + random.between(1, 9) * 1000]),
        ],
      );
      return inTypeOf(value, Number.isFinite(other) ? other : 1);
    }
    if (typeof value === 'string') {
      const old = random.pick(
        known.filter((each) => typeof each === 'string' && !values.isSpelledOut(each)),
      );
      return random.pick([old ?? values.word(), values.word(), values.oddText()]);
    }
    if (!Array.isArray(value)) return typeof value === 'boolean' ? !value : value;
    const item = random.pick(value) ?? values.word();
    const [part] = slotsOf(item).filter((slot) => isLeaf(slot.value) && random.chance(0.7));
    return [...value.slice(0, 16), part ? part.put(this.alike(part.value, from)) : item];
  }
}
