import { canSpareNode } from '../cluster/chain.js';
import type { Faults } from '../cluster/faults.js';
import type { Chance, StepKind } from '../../hotpocket/index.js';
import type { World } from '../outside/world.js';
import type { Trial } from './agenda.js';
import { Random } from './random.js';
import type { Values } from './values.js';
import { lineageOf, movesOf, type Move, type Visit } from './visit.js';

/** What a node sees outside takes this many ledgers to come back as inputs, and be acted on. */
const MAX_LEDGERS_TO_SETTLE = 8;
/** After the faults stop, enough for deadlines and back-offs to end, and then for work to go on. */
const CALM = { skipped: 80, run: 20 };
const OUTAGE_LEDGERS = 30;
const MOVES_AFTER = 12;

/** Inputs whose course has been interrupted, and the starts of their searches. */
const followed = new WeakSet<Visit>();

const idle = (count: number, faults?: Faults): Move[] =>
  Array.from({ length: count }, () => ({ inputs: [], ...faults }));

const chanceOf = (random: Random, user: () => string): Chance => ({
  below: (limit) => random.below(limit),
  pick: (items) => random.pick(items),
  user,
});

/** Only a service with a record of its own can tell that the state has forgotten something. */
const keepsRecord = (world: World): boolean => Object.keys(world.views()).length > 0;

/** Every fault ends, and the contract is left alone. An invariant can then ask for progress. */
function calm(world: World): Move[] {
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
  const chance = chanceOf(random, () => values.anyUser());
  const settling = (first: Partial<Move>, faults?: Faults): Move[] => [
    { inputs: [], ...first, ...faults },
    ...idle(random.below(MAX_LEDGERS_TO_SETTLE), faults),
  ];
  const suggested = (kind: 'event' | 'fault'): Move[] =>
    settling({ services: random.pick(world.suggest(chance, kind)) });
  const failing = (name: 'down' | 'inputsLost'): Move[] =>
    settling({}, { [name]: [random.between(1, trees.length)] });
  const remembers = triesFaults && keepsRecord(world);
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
    [remembers ? 1 : 0, () => calm(world)],
  );
}

/** The ways in which the work from `cause` to `end` can fail, be cut short, or be forgotten once done. */
function interruptions(cause: Visit, end: Visit): Trial[] {
  const random = new Random(end.depth);
  const chance = chanceOf(random, () => cause.move.inputs[0]?.user ?? '');
  const from = cause.parent ?? cause;
  const midway = lineageOf(end)[Math.floor((cause.depth + end.depth) / 2) - 1] ?? cause;
  const striking = (at: Visit, kind: StepKind, lasting: Move[]): Trial[] =>
    at.after.world.suggest(chance, kind).map((services) => ({
      from: at,
      moves: [{ inputs: [], services }, ...lasting, ...calm(at.after.world.apply(services))],
    }));
  const settling = idle(MAX_LEDGERS_TO_SETTLE - 1);
  const course = [{ ...cause.move, backUp: true }, ...movesOf(end).slice(cause.depth)];
  return [
    { from, moves: [...course, { inputs: [], restore: true }, ...settling], walk: MOVES_AFTER },
    ...striking(cause, 'refusal', settling),
    ...striking(midway, 'outage', [{ inputs: [], skip: OUTAGE_LEDGERS }]),
    { from, moves: [...course, { ...cause.move, restore: true }, ...settling] },
    ...striking(cause, 'fault', settling),
  ];
}

/** What follows a new run: an input gets time to act outside, and what it did there is disturbed. */
export function outsideTrials(visit: Visit, start: Visit): Trial[] {
  if (!visit.hasEffect || !keepsRecord(visit.after.world)) return [];
  if (visit.move.inputs.length > 0) return [{ from: visit, moves: idle(MAX_LEDGERS_TO_SETTLE) }];
  const since = lineageOf(visit).slice(-2 * MAX_LEDGERS_TO_SETTLE);
  const cause = since.findLast(({ move }) => move.inputs.length > 0);
  if (!cause || followed.has(cause)) return [];
  const isPlain = since.every(
    ({ depth, move }) => depth < cause.depth || !(move.restore ?? move.services),
  );
  if (!isPlain || !visit.after.world.hasActedSince(cause.after.world)) return [];
  // The first is not left to wait, so that even a short search has one.
  const isUrgent = !followed.has(start);
  followed.add(cause).add(start);
  return interruptions(cause, visit).map((trial) => ({ ...trial, isUrgent }));
}
