import type { Observation } from './observation.js';
import type { Random } from './random.js';
import { ID_NAME } from './rebinding.js';
import { mapLeaves, type Json } from './slots.js';
import { isPublicKey } from './values.js';
import { recall, type Input, type Visit } from './visit.js';

/** A message that is worth sending again, in other states and by other users. */
export interface Sample extends Input {
  selectors: readonly string[];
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

/** The commands that a contract is known to have, by kind. */
export class Repertoire {
  private readonly commands = new Map<string, Command>();

  constructor(private readonly random: Random) {}

  get kinds(): string[] {
    return [...this.commands.keys()];
  }

  /** Says what the message is to its kind: the first that was accepted, or the deepest refused. */
  add({ kind, visit, selectors, hits, events }: Observation): 'accepted' | 'deepest' | undefined {
    const sample = { ...(visit.move.inputs[0] as Input), selectors };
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
    const looked = new Set(
      events.flatMap(({ field, site }) => (field ? `${site} ${field.path}` : [])),
    );
    const depth = hits.length / 2 + looked.size;
    if (depth <= command.depth) return undefined;
    Object.assign(command, { deepest: sample, depth });
    return command.accepted.length === 0 ? 'deepest' : undefined;
  }

  best(kind: string): Sample {
    const { accepted, deepest } = this.commands.get(kind) as Command;
    return accepted[0] ?? deepest;
  }

  /** Mostly one that has changed the state before. */
  any(): Sample | undefined {
    const all = [...this.commands.values()];
    const working = all.filter(({ accepted }) => accepted.length > 0);
    const command = this.random.pick(working.length > 0 && this.random.chance(0.6) ? working : all);
    if (!command) return undefined;
    const { accepted, notable, deepest } = command;
    if (this.random.chance(0.15)) return this.random.pick(notable) ?? deepest;
    return (this.random.chance(0.5) ? accepted[0] : this.random.pick(accepted)) ?? deepest;
  }
}

/** The sample's message, about what the sequence has made: its ids and names are those last seen. */
export function adapt({ data, selectors }: Sample, visit: Visit): Json {
  const { replied, sent } = recall(visit);
  return mapLeaves(data, ({ path, name, value, isWord }) => {
    if (name === '' || isWord || selectors.includes(path) || isPublicKey(value)) return undefined;
    const isId = ID_NAME.test(name);
    const named = (isId || typeof value === 'string' ? [...replied, ...sent] : replied).find(
      (slot) => slot.name === name && !slot.isWord,
    );
    return (named ?? (isId ? replied.find((slot) => ID_NAME.test(slot.name)) : undefined))?.value;
  });
}
