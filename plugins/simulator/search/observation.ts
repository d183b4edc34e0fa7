import { probedBy } from '../coverage/coverage.js';
import type { Run } from './player.js';
import { childPath, isLeaf, type Json } from './slots.js';
import type { Values } from './values.js';
import { fieldsOf, type Field, type Visit } from './visit.js';

export type Order = '<' | '<=' | '>' | '>=';

/** What assets/node/watch.js saw at one site of the code. */
export interface Event {
  type:
    | Order
    | ('equal' | 'key' | 'touch' | 'miss' | 'decode')
    | ('match' | 'split' | 'startsWith' | 'endsWith' | 'includes');
  site: number;
  holds: boolean;
  a: Json;
  b: Json;
  /** The part of the input that an operand equals. */
  field?: Field;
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
  /** The paths that chose the command, such as `/type`, in the order in which they did. */
  selectors: string[];
  /** The values there. Messages of one kind run the same command. */
  kind: string;
  /** The part of the input that the contract looked at last, and where. It is what was refused. */
  suspect?: { field: Field; site: number };
}

type Sent = [type: Event['type'] | 'read', site: number, holds: boolean, a: Json, b: Json];

const MAX_SELECTORS = 3;
const MAX_OPCODE = 255;
const CHOOSING = new Set(['equal', 'key', 'startsWith', 'match']);

export const isOrder = (type: Event['type']): type is Order => type[0] === '<' || type[0] === '>';

export const outcomeOf = (site: number, holds: boolean): number => site * 2 + Number(holds);

export const foldedText = (value: Json): string => String(value).toLowerCase();

/** The field that chose a command by this event, if one did. */
function selectorIn(
  event: Event,
  leaves: Field[],
  values: Values,
  isFirst: boolean,
): Field | undefined {
  const { type, holds, a, b, field } = event;
  if (!holds || !CHOOSING.has(type)) return undefined;
  if (typeof a === 'number') {
    const isOpcode =
      isFirst && type !== 'match' && Number.isInteger(a) && a >= 0 && a <= MAX_OPCODE;
    return isOpcode ? field : undefined;
  }
  if (type === 'match' || type === 'startsWith') {
    const [verb = ''] = /\p{L}{2,}/u.exec(String(a)) ?? [];
    const isNamed = verb !== '' && String(b).toLowerCase().includes(verb.toLowerCase());
    return isNamed ? leaves.find(({ value }) => value === verb) : undefined;
  }
  if (!values.isSpelledOut(a)) return undefined;
  // A name may be built from the field, as "onJoin" is from "join".
  const isPart = ({ value }: Field): boolean =>
    typeof value === 'string' && value.length > 2 && foldedText(a).includes(foldedText(value));
  return field ?? (type === 'key' ? leaves.find(isPart) : undefined);
}

export function observe({ visit, outcomes, texts }: Run, values: Values): Observation {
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

  const seen: Observation = { visit, hits, events: [], reads: [], fields, selectors: [], kind: '' };
  const chosen = new Map<string, Json>();
  for (const [type, site, holds, a, b] of sent as Sent[]) {
    if (type === 'read') {
      const root = fields.find(({ text }) => text !== undefined && text === texts[site]);
      const owner = fieldAt(root, b as string[]);
      if (owner) seen.reads.push({ owner, name: String(a), isPresent: holds });
      const field = holds && fieldAt(owner, [String(a)]);
      if (field) seen.suspect = { field, site: -1 };
      continue;
    }
    const field = fieldWith(a) ?? (type === 'equal' || isOrder(type) ? fieldWith(b) : undefined);
    const event = { type, site, holds, a, b, field };
    seen.events.push(event);
    if (field) seen.suspect = { field, site };
    const selector =
      chosen.size < MAX_SELECTORS && selectorIn(event, leaves, values, chosen.size === 0);
    if (selector) chosen.set(selector.path, selector.value);
  }

  const { inputs, readonly } = visit.move;
  seen.selectors = [...chosen.keys()];
  const command =
    inputs.length === 1 ? [...chosen.values()].join(' ') : `(${Math.min(inputs.length, 2)})`;
  seen.kind = readonly ? `(read) ${command}` : command;
  return seen;
}
