import { canSpareNode } from '../cluster/chain.js';
import type { Faults } from '../cluster/faults.js';
import type { Random } from './random.js';
import type { Values } from './values.js';
import type { Move, Visit } from './visit.js';

/** What a node sees outside takes this many ledgers to come back as inputs, and be acted on. */
const MAX_LEDGERS_TO_SETTLE = 8;
/** After the faults stop, enough for deadlines and back-offs to end, and then for work to go on. */
const CALM = { skipped: 80, run: 20 };

const idle = (count: number, faults?: Faults): Move[] =>
  Array.from({ length: count }, () => ({ inputs: [], ...faults }));

/** Every fault ends, and the contract is left alone. An invariant can then ask for progress. */
function calm({ after: { world } }: Visit): Move[] {
  const services = world.isFaulty ? world.mending() : undefined;
  return [{ inputs: [], services }, { inputs: [], skip: CALM.skipped }, ...idle(CALM.run - 1)];
}

/**
 * At times, for a contract that deals with the outside: an event or a fault there, a node that
 * fails for a while, a restore, or ledgers in which the contract catches up.
 */
export function outsideMoves(
  from: Visit,
  random: Random,
  values: Values,
  triesFaults: boolean,
): Move[] | undefined {
  const { world, trees, chain, backup } = from.after;
  if (world.hosts.length === 0 && world.state.waiting.length === 0) return undefined;
  const chance = {
    below: (limit: number) => random.below(limit),
    pick: <Item>(items: readonly [Item, ...Item[]]) => random.pick(items),
    user: () => values.anyUser(),
  };
  const settling = (first: Partial<Move>, faults?: Faults): Move[] => [
    { inputs: [], ...first, ...faults },
    ...idle(random.below(MAX_LEDGERS_TO_SETTLE), faults),
  ];
  const suggested = (kind: 'event' | 'fault'): Move[] =>
    settling({ services: random.pick(world.suggest(chance, kind)) });
  const failing = (name: 'down' | 'inputsLost'): Move[] =>
    settling({}, { [name]: [random.between(1, trees.length)] });
  // Only what keeps a record of its own can tell that the state has forgotten something.
  const remembers = triesFaults && Object.keys(world.views()).length > 0;
  const restoring = (): Move[] =>
    backup?.seqNo && random.chance(0.5)
      ? settling({ restore: true })
      : [...settling({ backUp: true }), ...settling({}), ...settling({ restore: true })];
  return random.branch<Move[] | undefined>(
    [24, () => undefined],
    [5, () => settling({})],
    [4, () => suggested('event')],
    [triesFaults ? 4 : 0, () => suggested('fault')],
    [triesFaults ? 1 : 0, () => failing('inputsLost')],
    [triesFaults && canSpareNode(chain) ? 1 : 0, () => failing('down')],
    [remembers ? 1 : 0, () => [{ inputs: [], backUp: true }]],
    [remembers ? 2 : 0, restoring],
    [remembers ? 1 : 0, () => calm(from)],
  );
}
