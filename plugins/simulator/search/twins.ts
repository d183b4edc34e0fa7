import { inTypeOf } from './correspondence.js';
import { mapLeaves, numberIn, slotsOf, type Json, type Slot } from './slots.js';
import type { Observation } from './observation.js';
import { isPublicKey, type Values } from './values.js';
import { effectiveVisits, withInput, type Input, type Plan } from './visit.js';

const MAX_STEPS = 4;
const GROUP = 3;
/** Numbers up to this may be ids or choices, and stay as they are. */
const SMALL_NUMBER = 10;

/**
 * The sequence a second time, about other things, with both last commands at once: in one ledger,
 * and in one message if that holds a list of commands. A race shows only between unlike values.
 */
export function twinPlans({ visit, selectors }: Observation, values: Values): Plan[] {
  const [last, ...earlier] = effectiveVisits(visit).map(({ move }) => move.inputs);
  const [input] = last ?? [];
  if (!input || !visit.parent || earlier.length >= MAX_STEPS) return [];

  const words = new Map<Json, string>();
  const refresh = ({ value, path }: Slot): Json | undefined => {
    if (selectors.includes(path)) return undefined;
    if (typeof value === 'number') return value > SMALL_NUMBER ? value + 1 : undefined;
    if (values.isMadeUp(value) && !words.has(value)) words.set(value, values.word());
    return words.get(value);
  };
  const twinOf = ({ user, data }: Input): Input => ({ user, data: mapLeaves(data, refresh) });
  const setUp = earlier.toReversed().map((inputs) => ({ inputs: inputs.map(twinOf) }));
  const twin = twinOf(input);

  const endings = [[input, twin]];
  const [list, more] = [input, twin].map(({ data }) =>
    slotsOf(data).find(
      ({ value, path }) => Array.isArray(value) && selectors[0]?.startsWith(`${path}/0/`),
    ),
  );
  if (list && more) endings.push([{ ...input, data: list.put([list.value, more.value].flat()) }]);
  const from = visit.parent;
  return endings.map((inputs) => ({ from, moves: [...setUp, { inputs }] }));
}

/** A group of one, with a quorum of one, decides everything at once. This is the same for several. */
export function groupPlan({ visit, fields }: Observation, values: Values): Plan | undefined {
  const isMembers = ({ value }: Slot): boolean =>
    Array.isArray(value) && value.length > 0 && value.every(isPublicKey);
  const members = fields.find(isMembers);
  if (!members || !visit.parent) return undefined;
  const everyone = members.put(values.cast.slice(0, GROUP).map((user) => values.keyOf(user)));
  const data = mapLeaves(everyone, ({ value }) =>
    numberIn(value) === 1 ? inTypeOf(value, 2) : undefined,
  );
  return { from: visit.parent, moves: [withInput(visit.move, 0, { data })] };
}
