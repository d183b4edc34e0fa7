// A command that lacks funds is stuck on two numbers, and nothing in its own run says who could raise them.
import type { Trial } from './agenda.js';
import { inTypeOf } from './correspondence.js';
import { isOrder, outcomeOf, type Observation } from './observation.js';
import { ID_NAME } from './rebinding.js';
import { mapLeaves, numberIn, type Json, type Slot } from './slots.js';
import { isPublicKey, type Values } from './values.js';
import { leavesOf, type Input, type Visit } from './visit.js';

/** Enough for the command to be sent a few times. */
const MARGIN = 10;
const MAX_SHORTFALLS = 24;
const MAX_SOURCES = 24;

interface Shortfall {
  kind: string;
  input: Input;
  /** The state in which it was refused. */
  from: Visit;
  needed: number;
  outcome: number;
}

/** An accepted message that holds an amount. */
interface Source extends Input {
  selectors: readonly string[];
}

const isAmount = ({ path, name, value }: Slot, selectors: readonly string[]): boolean =>
  numberIn(value) !== undefined && !ID_NAME.test(name) && !selectors.includes(path);

/** Pairs each such refusal with each command that took an amount, which may be a deposit. */
export class Shortfalls {
  private readonly shortfalls = new Map<string, Shortfall>();
  private readonly sources = new Map<string, Source>();

  /** Outcomes that an accepted message had, which so refuse nothing. */
  private readonly harmless = new Set<number>();

  constructor(private readonly values: Values) {}

  /** The trials that this run makes worth trying, each with the kind that it should get through. */
  learn(seen: Observation): [kind: string, trial: Trial][] {
    const { inputs, readonly } = seen.visit.move;
    const [input] = inputs;
    if (!input || inputs.length > 1 || readonly) return [];
    for (const { site, holds } of seen.visit.hasEffect ? seen.events : [])
      this.harmless.add(outcomeOf(site, holds));
    const source = seen.visit.hasEffect ? this.addSource(seen, input) : undefined;
    const shortfall = seen.visit.hasEffect ? undefined : this.addShortfall(seen, input);
    const pairs = source
      ? [...this.shortfalls.values()].map((each) => [source, each] as const)
      : [...this.sources.values()].flatMap((each) =>
          shortfall ? [[each, shortfall] as const] : [],
        );
    return pairs
      .filter(
        ([, { kind, outcome }]) => !this.harmless.has(outcome) && (!source || kind !== seen.kind),
      )
      .flatMap(([from, to]) =>
        this.fund(from, to).map((trial): [string, Trial] => [to.kind, trial]),
      );
  }

  private addSource({ kind, selectors }: Observation, input: Input): Source | undefined {
    const leaves = leavesOf([input]);
    const id = `${kind} ${leaves
      .filter(({ value }) => isPublicKey(value))
      .map(({ path }) => path)
      .join()}`;
    const isNew = !this.sources.has(id) && this.sources.size < MAX_SOURCES;
    if (!isNew || !leaves.some((slot) => isAmount(slot, selectors))) return undefined;
    return this.sources.set(id, { ...input, selectors }).get(id);
  }

  private addShortfall({ kind, events, visit }: Observation, input: Input): Shortfall | undefined {
    const last = events.findLast(({ type }) => isOrder(type));
    const [had, needed = 0] = [last?.a, last?.b].map(Number).sort((a, b) => a - b);
    // A limit on a field has a constant on one side. An empty balance has nothing there.
    const isShort = last && had === 0 && needed > 0 && events.indexOf(last) >= events.length - 4;
    const id = `${kind} ${last?.site}`;
    if (!isShort || this.shortfalls.has(id) || this.shortfalls.size >= MAX_SHORTFALLS)
      return undefined;
    return this.shortfalls
      .set(id, {
        kind,
        input,
        from: visit.parent ?? visit,
        needed,
        outcome: outcomeOf(last.site, last.holds),
      })
      .get(id);
  }

  /** The source in favour of whoever was short, or where it names nobody, sent by that user too. */
  private fund({ user, data, selectors }: Source, { input, from, needed }: Shortfall): Trial[] {
    const key = this.values.keyOf(input.user);
    const raise = (slot: Slot): Json | undefined => {
      if (isPublicKey(slot.value)) return key;
      return isAmount(slot, selectors) ? inTypeOf(slot.value, needed * MARGIN) : undefined;
    };
    const raised = mapLeaves(data, raise);
    const namesUser = leavesOf([{ data }]).some(({ value }) => isPublicKey(value));
    return [...new Set(namesUser ? [user] : [input.user, user])].map((sender) => ({
      from,
      moves: [{ inputs: [{ user: sender, data: raised }] }, { inputs: [input] }],
    }));
  }
}
