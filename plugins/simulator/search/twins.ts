import { mapLeaves, slotsOf, type Json, type Slot } from './slots.js';
import type { Observation } from './observation.js';
import type { Values } from './values.js';
import { effectiveVisits, type Input, type Plan } from './visit.js';

const MAX_STEPS = 4;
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
