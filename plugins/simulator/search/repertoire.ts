import { depthOf, type Observation } from './observation.js';
import type { Random } from './random.js';
import { ID_NAME } from './rebinding.js';
import { isObject, mapLeaves, numberIn, type Json, type Slot } from './slots.js';
import { isPublicKey, type Values } from './values.js';
import { recall, type Input, type Visit } from './visit.js';

/** A message that is worth sending again, in other states and by other users. */
export interface Sample extends Input {
  selectors: readonly string[];
  /** Whether it was refused for its form, which no state would change. */
  isMalformed?: boolean;
}

interface Command {
  /** Those that changed the state. */
  accepted: Sample[];
  /** The one that got furthest, and how far. */
  deepest: Sample;
  depth: number;
  /** Whichever showed something new. */
  notable: Sample[];
}

const MAX_SAMPLES = 12;
const MAX_FIRST_ID = 10_000;

/** Where no value chooses the command, the fields that are present may. */
export const commandOf = ({ kind, fields: [root] }: Observation): string =>
  kind || `{${isObject(root?.value) ? Object.keys(root.value).sort().join() : ''}}`;

function isMalformed({ visit, events, lacksField }: Observation): boolean {
  if (lacksField && !visit.hasEffect) return true;
  const last = events.findLast(({ field }) => field);
  const isTestOfForm = last?.type === 'touch' || (last?.type === 'match' && !last.holds);
  const hasEndedThere = last?.isBeforeThrow === true || last === events.at(-1);
  return !visit.hasEffect && isTestOfForm && hasEndedThere && typeof last.a === 'string';
}

/** The commands that a contract is known to have, by kind. */
export class Repertoire {
  private readonly commands = new Map<string, Command>();

  constructor(private readonly random: Random) {}

  get kinds(): string[] {
    const kinds = [...this.commands.keys()];
    const isShape = (kind: string): boolean => kind.startsWith('{');
    // Once a value is known to choose, a message with none that did nothing is junk.
    return kinds.every(isShape)
      ? kinds
      : kinds.filter((kind) => !isShape(kind) || this.works(kind));
  }

  /** Says what the message is to its kind: the first that was accepted, or the deepest refused. */
  add(seen: Observation): 'accepted' | 'deepest' | undefined {
    const { visit, selectors } = seen;
    const kind = commandOf(seen);
    const sample = {
      ...(visit.move.inputs[0] as Input),
      selectors,
      isMalformed: isMalformed(seen),
    };
    const command = this.commands.get(kind) ?? {
      accepted: [],
      notable: [],
      deepest: sample,
      depth: 0,
    };
    this.commands.set(kind, command);
    const samples = visit.hasEffect ? command.accepted : command.notable;
    samples[
      samples.length < MAX_SAMPLES ? samples.length : this.random.between(1, MAX_SAMPLES - 1)
    ] = sample;
    if (visit.hasEffect) return samples.length === 1 ? 'accepted' : undefined;
    const depth = depthOf(seen);
    if (depth <= command.depth) return undefined;
    Object.assign(command, { deepest: sample, depth });
    return command.accepted.length === 0 ? 'deepest' : undefined;
  }

  works(kind: string): boolean {
    return Boolean(this.commands.get(kind)?.accepted.length);
  }

  best(kind: string): Sample {
    const { accepted, deepest } = this.commands.get(kind) as Command;
    return accepted[0] ?? deepest;
  }

  /** Mostly one that has changed the state before. */
  any(): Sample | undefined {
    const all = this.kinds.map((kind) => this.commands.get(kind) as Command);
    const working = all.filter(({ accepted }) => accepted.length > 0);
    const command = this.random.pick(working.length > 0 && this.random.chance(0.6) ? working : all);
    if (!command) return undefined;
    const { accepted, notable, deepest } = command;
    if (this.random.chance(0.15)) return this.random.pick(notable) ?? deepest;
    return (this.random.chance(0.5) ? accepted[0] : this.random.pick(accepted)) ?? deepest;
  }
}

/** An id may be sent as "12" and come back as 12. */
const typeOf = (value: Json): string => (numberIn(value) === undefined ? typeof value : 'number');

/** The sample's message, about what the sequence has made: its ids and names are those last seen. */
export function adapt({ data, selectors }: Sample, visit: Visit, values: Values): Json {
  const { replied, sent } = recall(visit);
  const isName = ({ value }: Slot): boolean => values.isMadeUp(value);
  const lastName = (replied.find(isName) ?? sent.find(isName))?.value;
  // A reply may give the id under any name, such as "created".
  const mayBeNewId = (slot: Slot): boolean =>
    replied.includes(slot) &&
    !sent.some(({ value }) => value === slot.value) &&
    (numberIn(slot.value) ?? 0) < MAX_FIRST_ID;
  return mapLeaves(data, ({ path, name, value, isWord }) => {
    const namesCommand = selectors.some((each) => `${each}#`.startsWith(`${path}#`));
    if (namesCommand || isPublicKey(value)) return undefined;
    // A part of a route, as in "/pages/home/history", names something that was made before.
    if (isWord && name !== '' && typeOf(value) === 'string' && !values.isSpelledOut(value))
      return lastName;
    if (name === '' || isWord) return undefined;
    const isId = ID_NAME.test(name);
    const known = (isId || typeof value === 'string' ? [...replied, ...sent] : replied).filter(
      (slot) =>
        !slot.isWord &&
        (isId ? typeOf(slot.value) === typeOf(value) : typeof slot.value === typeof value),
    );
    const named = known.find((slot) => slot.name === name);
    if (named || !isId) return named?.value;
    const id =
      known.find((slot) => ID_NAME.test(slot.name) && replied.includes(slot)) ??
      known.find(mayBeNewId);
    return id?.value;
  });
}
