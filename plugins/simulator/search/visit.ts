import type { Lapse, Snapshot } from '../cluster/engine.js';
import { FAULTS, type Faults } from '../cluster/faults.js';
import type { Ledger } from '../invariants/invariants.js';
import type { Output } from '../report.js';
import type { Round } from '../scenario/schema.js';
import { isLeaf, slotsOf, type Json, type Slot } from './slots.js';

export interface Input {
  user: string;
  data: Json;
}

/** One ledger, or one read request. */
export interface Move extends Faults, Lapse, Pick<Round, 'readonly'> {
  inputs: Input[];
  /** What it was answered when it last ran. If an id in there changes, later moves follow. */
  replies?: Output[];
}

/** A move that has run. With those before it, it is a sequence from the first ledger. */
export interface Visit {
  parent?: Visit;
  move: Move;
  after: Snapshot;
  depth: number;
  /** What invariants get, if there are any. */
  ledger?: Ledger;
  /** Whether it left the state other than an empty ledger would. */
  hasEffect: boolean;
  /** Whether one node cannot stand for all, because of NPL or private files. */
  needsAll: boolean;
}

/** What a search tries: these moves, after that visit. */
export interface Plan {
  from: Visit;
  moves: Move[];
}

export { FAULTS };

export const hasFault = (move: Move): boolean =>
  move.restore === true || FAULTS.some((name) => move[name] !== undefined);

/** The visits that lead to this one, and itself. The start, which ran nothing, is left out. */
export function lineageOf(visit: Visit): Visit[] {
  const visits = [];
  for (let each = visit; each.parent; each = each.parent) visits.push(each);
  return visits.reverse();
}

export const movesOf = (visit: Visit): Move[] => lineageOf(visit).map(({ move }) => move);

/** The sequence that ends in `last`, with these moves in the place of one of its visits. */
export function replacing(last: Visit, visit: Visit, moves: Move[]): Plan {
  return { from: visit.parent ?? visit, moves: [...moves, ...movesOf(last).slice(visit.depth)] };
}

/** A move after which `ledgers` more have closed. */
export const waitFor = (ledgers: number): Move =>
  ledgers > 1 ? { inputs: [], skip: ledgers - 1 } : { inputs: [] };

export const withInput = (move: Move, index: number, change: Partial<Input>): Move => ({
  ...move,
  inputs: move.inputs.map((input, at) => (at === index ? { ...input, ...change } : input)),
});

/** A slot of an input that was sent. */
export interface Field extends Slot {
  visit: Visit;
  input: number;
  user: string;
}

/** A move of many inputs repeats itself, so its last few stand for all. */
const MAX_INPUTS_LOOKED_AT = 3;
const MAX_VISITS_RECALLED = 12;

export function fieldsOf(visit: Visit): Field[] {
  return [...visit.move.inputs.entries()]
    .slice(-MAX_INPUTS_LOOKED_AT)
    .reverse()
    .flatMap(([input, { user, data }]) =>
      slotsOf(data).map((slot) => ({ ...slot, visit, input, user })),
    );
}

/** The latest visits whose inputs did something, the last first. */
export const effectiveVisits = (visit: Visit): Visit[] =>
  lineageOf(visit)
    .filter(({ hasEffect, move }) => hasEffect && move.inputs.length > 0)
    .slice(-MAX_VISITS_RECALLED)
    .reverse();

export const leavesOf = (messages: readonly { data?: unknown }[]): Slot[] =>
  messages
    .flatMap(({ data }) => slotsOf(data as Json))
    .filter(({ value, isEnvelope }) => isLeaf(value) && !isEnvelope);

const recalled = new WeakMap<Visit, { replied: Slot[]; sent: Slot[] }>();

/** The strings and numbers that were replied and sent on the way to a visit, the latest first. */
export function recall(visit: Visit): { replied: Slot[]; sent: Slot[] } {
  const known = recalled.get(visit);
  if (known) return known;
  const moves = effectiveVisits(visit).map(({ move }) => move);
  const found = {
    replied: moves.flatMap(({ replies = [] }) => leavesOf(replies.slice(-MAX_INPUTS_LOOKED_AT))),
    sent: moves.flatMap(({ inputs }) => leavesOf(inputs.slice(-MAX_INPUTS_LOOKED_AT))),
  };
  recalled.set(visit, found);
  return found;
}
