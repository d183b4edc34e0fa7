import { probedBy } from '../coverage/coverage.js';
import type { Run } from './player.js';
import { childPath, isLeaf, numberIn, textOf, type Json } from './slots.js';
import type { Values } from './values.js';
import { fieldsOf, type Field, type Visit } from './visit.js';

export type Order = '<' | '<=' | '>' | '>=';

/** What assets/node/watch.js saw at one site of the code. */
export interface Event {
  type:
    | Order
    | ('equal' | 'key' | 'touch' | 'miss' | 'absent' | 'decode')
    | ('match' | 'split' | 'startsWith' | 'endsWith' | 'includes');
  site: number;
  holds: boolean;
  a: Json;
  b: Json;
  /** The part of the input that an operand equals. */
  field?: Field;
  /** Whether an error was caught before any other event. */
  isBeforeThrow?: boolean;
}

/** A property that was asked of an object in the input. */
export interface Read {
  owner: Field;
  name: string;
  isPresent: boolean;
}

/** One run, as the search understands it. */
export interface Observation {
  visit: Visit;
  /** Pairs of a counter and its count. */
  hits: number[];
  events: Event[];
  reads: Read[];
  fields: Field[];
  /** The objects of the input that were listed, as they are to make a copy. */
  copied: Field[];
  /** The first reply, and the errors that the contract caught. */
  complaints: string[];
  /** The paths that chose the command, such as `/type`, in the order in which they did. */
  selectors: string[];
  /** The values there. Messages of one kind run the same command. */
  kind: string;
  /** Whether an error came straight after a property was found missing. */
  lacksField?: boolean;
  /** The part of the input that the contract looked at last, and where. It is what was refused. */
  suspect?: { field: Field; site: number };
}

type Sent = [
  type: Event['type'] | 'read' | 'copy' | 'caught',
  site: number,
  holds: boolean,
  a: Json,
  b: Json,
];

const MAX_SELECTORS = 3;
const MAX_COMPLAINT = 300;
const CHOOSING = new Set(['equal', 'key', 'startsWith', 'match']);

export const isOrder = (type: Event['type']): type is Order => type[0] === '<' || type[0] === '>';

export const outcomeOf = (site: number, holds: boolean): number => site * 2 + Number(holds);

export const foldedText = (value: Json): string => String(value).toLowerCase();

/** The fields that chose a command by this event, if any did. */
function selectorsIn(
  event: Event,
  leaves: Field[],
  values: Values,
  isDispatchedOn: (field?: Field) => boolean,
): Field[] {
  const { type, holds, a, b, field } = event;
  if (!holds || !CHOOSING.has(type)) return [];
  if (typeof a === 'number' || (type === 'key' && b === true && numberIn(a) !== undefined)) {
    const isOpcode = type === 'key' ? b === true : isDispatchedOn(field);
    return isOpcode && field ? [field] : [];
  }
  const words = leaves.filter(({ value }) => typeof value === 'string' && /^\p{L}{2}/u.test(value));
  const partsOf = (text: Json): Field[] =>
    words.filter(({ value }) => foldedText(text).includes(foldedText(value)));
  if (type === 'match' || type === 'startsWith')
    return partsOf(b).filter(({ value }) => String(a).includes(String(value)));
  if (!values.isSpelledOut(a)) return [];
  if (field) return [field];
  // A field may hold several names, as "parcel.book" does.
  const paths = words.filter(({ value }) => {
    const names = String(value).split(/[./_-]/);
    return names.includes(String(a)) && names.every((name) => values.isSpelledOut(name));
  });
  if (paths.length > 0) return paths;
  // A name may be built from fields, as "onJoin" is from "join".
  const parts = partsOf(a);
  return parts.map(({ value }) => value).join('').length * 2 >= String(a).length ? parts : [];
}

/** How far a message got: the code that it ran, and the fields that were asked of it. */
export function reachOf({ hits, reads }: Observation): number {
  const named = reads.filter(({ owner }) => !Array.isArray(owner.value));
  return hits.length / 2 + named.length + named.filter(({ isPresent }) => isPresent).length;
}

/** A field that holds one digit, or true, equals many an operand by chance. */
const isTellable = ({ value }: Field): boolean =>
  typeof value !== 'boolean' && String(value).length > 1;

/** That, and the checks that its parts went through. More code counts for more than more fields. */
export function depthOf(seen: Observation): number {
  const checks = seen.events.flatMap(({ field, site }) =>
    field && isTellable(field) ? `${site} ${field.name || field.path}` : [],
  );
  return seen.hits.length + reachOf(seen) + new Set(checks).size;
}

/** Names a word at a path, for `observe`. */
export const wordAt = ({ path, value }: Field): string => `${path} ${String(value)}`;

/** The numbers of the input that several places held against constants, as they would an opcode. */
export function opcodePaths({ events }: Observation, values: Values): string[] {
  const misses = events.filter(
    ({ type, holds, field, b }) =>
      type === 'equal' &&
      !holds &&
      field &&
      isTellable(field) &&
      values.literals.numbers.includes(b as number),
  );
  return misses.flatMap(({ field, site }) =>
    misses.some((other) => other.field === field && other.site !== site) ? (field?.path ?? []) : [],
  );
}

/** `commandWords` choose a command in code that is not watched. It holds opcodes' paths too. */
export function observe(
  { visit, outcomes, texts }: Run,
  values: Values,
  commandWords: ReadonlySet<string>,
): Observation {
  const { hits, events: sent } = probedBy(outcomes[0]);
  const fields = fieldsOf(visit);
  const leaves = fields.filter(({ value }) => isLeaf(value) && value !== '');
  const byValue = new Map(leaves.toReversed().map((field) => [foldedText(field.value), field]));
  const fieldWith = (value: Json): Field | undefined =>
    isLeaf(value) ? byValue.get(foldedText(value)) : undefined;
  const fieldAt = (root: Field | undefined, keys: string[]): Field | undefined => {
    const path = keys.reduce(childPath, root?.path ?? '');
    return fields.find((field) => field.input === root?.input && field.path === path);
  };

  const complaints = [
    textOf(visit.move.replies?.[0]?.data as Json | undefined).slice(0, MAX_COMPLAINT),
  ];
  const seen: Observation = {
    visit,
    hits,
    events: [],
    reads: [],
    fields,
    copied: [],
    complaints,
    selectors: [],
    kind: '',
  };
  const known = leaves.filter((field) => commandWords.has(wordAt(field)));
  const isDispatchedOn = (field?: Field): boolean =>
    field !== undefined && commandWords.has(field.path);
  const chosen = new Map(known.map(({ path, value }) => [path, foldedText(value)]));
  let isMissing = false;
  for (const [type, site, holds, a, b] of sent as Sent[]) {
    if (type === 'caught') seen.lacksField ??= isMissing;
    isMissing = type === 'read' && !holds;
    if (type === 'caught') {
      complaints.push(String(a));
      Object.assign(seen.events.at(-1) ?? {}, { isBeforeThrow: true });
      continue;
    }
    if (type === 'read' || type === 'copy') {
      const root = fields.find(({ text }) => text !== undefined && text === texts[site]);
      const owner = fieldAt(root, b as string[]);
      if (owner && type === 'copy') seen.copied.push(owner);
      else if (owner) seen.reads.push({ owner, name: String(a), isPresent: holds });
      const field = holds && fieldAt(owner, [String(a)]);
      if (field) seen.suspect = { field, site: -1 };
      continue;
    }
    const field = fieldWith(a) ?? (type === 'equal' || isOrder(type) ? fieldWith(b) : undefined);
    const event = { type, site, holds, a, b, field };
    seen.events.push(event);
    // A command may be the one key of an object, with its arguments as the value.
    const holder =
      holds &&
      values.isSpelledOut(a) &&
      seen.copied.find(({ value }) => Object.keys(value ?? {}).join() === a);
    if (holder && CHOOSING.has(type)) chosen.set(`${holder.path}@key`, foldedText(a));
    if (field) seen.suspect = { field, site };
    for (const { path, name, value, isWord } of selectorsIn(
      event,
      leaves,
      values,
      isDispatchedOn,
    )) {
      // In a list of commands, the first stands for the rest.
      const isRepeat =
        name !== '' && !isWord && [...chosen.keys()].some((each) => each.endsWith(`/${name}`));
      if (chosen.size < MAX_SELECTORS && !isRepeat) chosen.set(path, foldedText(value));
    }
  }

  const { inputs, readonly } = visit.move;
  seen.selectors = [...chosen.keys()];
  const command =
    inputs.length === 1 ? [...chosen.values()].join(' ') : `(${Math.min(inputs.length, 2)})`;
  seen.kind = readonly ? `(read) ${command}` : command;
  return seen;
}
