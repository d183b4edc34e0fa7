import type { Random } from './random.js';
import type { Values } from './values.js';
import type { Move, Visit } from './visit.js';

/** What a node sees outside takes this many ledgers to come back as inputs, and be acted on. */
const MAX_LEDGERS_TO_SETTLE = 8;

/**
 * At times, for a contract that deals with the outside: an event or a fault there, or ledgers in
 * which the contract catches up with it.
 */
export function outsideMoves(
  { after: { world, trees } }: Visit,
  random: Random,
  values: Values,
  triesFaults: boolean,
): Move[] | undefined {
  if (world.hosts.length === 0 && world.state.waiting.length === 0) return undefined;
  const chance = {
    below: (limit: number) => random.below(limit),
    pick: <Item>(items: readonly [Item, ...Item[]]) => random.pick(items),
    user: () => values.anyUser(),
  };
  const settling = (first: Partial<Move>): Move[] => [
    { inputs: [], ...first },
    ...Array.from({ length: random.below(MAX_LEDGERS_TO_SETTLE) }, () => ({ inputs: [] })),
  ];
  const suggested = (kind: 'event' | 'fault'): Move[] =>
    settling({ services: random.pick(world.suggest(chance, kind)) });
  return random.branch<Move[] | undefined>(
    [24, () => undefined],
    [5, () => settling({})],
    [4, () => suggested('event')],
    [triesFaults ? 3 : 0, () => suggested('fault')],
    [triesFaults ? 1 : 0, () => settling({ inputsLost: [random.between(1, trees.length)] })],
  );
}
