// Between the moves of a search and the rounds of a scenario file.
import { definedIn } from '../run-scenario.js';
import type { Round } from '../scenario/schema.js';
import { fillKeys } from '../scenario/values.js';
import type { Json } from './slots.js';
import type { Values } from './values.js';
import { FAULTS, hasFault, type Input, type Move } from './visit.js';

const MAX_SEED_MOVES = 200;
const MAX_IDLE_RUN = 20;
const PUBLIC_KEY = /ed[0-9a-f]{64}/g;

const inputsOf = ({ inputs = [] }: Round): Input[] =>
  inputs.map(({ user, data }) => ({
    user,
    data: (typeof data === 'string' ? data : fillKeys(data)) as Json,
  }));

function ledgersOf(round: Round, groups: Input[][]): Move[] {
  const { idle = 0, skip = 0, advanceMs, privateFiles, services, backUp, restore } = round;
  const empty = Array.from({ length: Math.min(idle, MAX_IDLE_RUN) }, (): Input[] => []);
  const [first = [], ...rest] = [...empty, ...groups.filter(({ length }) => length > 0)];
  const lapse = {
    skip: skip + idle - empty.length || undefined,
    advanceMs,
    privateFiles,
    services,
    backUp,
    restore,
  };
  return [{ inputs: first, ...lapse }, ...rest.map((inputs) => ({ inputs }))];
}

/** A scenario as it is written, then with each input in a ledger of its own, to learn it from. */
export function sequencesIn(rounds: readonly Round[]): Move[][] {
  const ledgers = rounds.filter(({ readonly }) => !readonly);
  const written = ledgers.flatMap((round) => {
    const faults = Object.fromEntries(FAULTS.map((name) => [name, round[name]]));
    return ledgersOf(round, [inputsOf(round)]).map((move) => ({ ...move, ...faults }));
  });
  const apart = ledgers.flatMap((round) =>
    ledgersOf(
      round,
      inputsOf(round).map((input) => [input]),
    ),
  );
  const reads = rounds.flatMap((round) => (round.readonly ? inputsOf(round) : []));
  return [apart, written, ...reads.map((input) => [{ inputs: [input], readonly: true }])]
    .filter(({ length }) => length > 0)
    .map((moves) => moves.slice(0, MAX_SEED_MOVES))
    .slice(0, MAX_SEED_MOVES);
}

/** In the order in which the contract gets them, with users' names in the place of their keys. */
function readable(inputs: readonly Input[], values: Values): Input[] {
  const named = (key: string): string =>
    values.userWith(key) === key ? key : `{{${values.userWith(key)}.publicKey}}`;
  return inputs
    .map((input) => ({ ...input, key: values.keyOf(input.user) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ user, data }) => ({
      user,
      data:
        typeof data === 'string'
          ? data
          : (JSON.parse(JSON.stringify(data).replace(PUBLIC_KEY, named)) as Json),
    }));
}

export function roundsOf(moves: readonly Move[], values: Values): Round[] {
  const rounds: Round[] = [];
  for (const move of moves) {
    const { inputs, skip, advanceMs, privateFiles, services, backUp, restore, readonly } = move;
    const sent = inputs.length > 0 ? readable(inputs, values) : undefined;
    const last = rounds.at(-1);
    const isPlain =
      !hasFault(move) && !(skip ?? advanceMs ?? privateFiles ?? services ?? backUp ?? readonly);
    if (last?.idle && !last.inputs && isPlain && !hasFault({ ...last, inputs: [] })) {
      Object.assign(last, sent ? { inputs: sent } : { idle: last.idle + 1 });
      continue;
    }
    const faults = Object.fromEntries(FAULTS.map((name) => [name, move[name]]));
    const idle = sent ? undefined : 1;
    rounds.push(
      definedIn({
        readonly,
        skip,
        advanceMs,
        privateFiles,
        services,
        backUp,
        restore,
        ...faults,
        idle,
        inputs: sent,
      }),
    );
  }
  return rounds;
}

const nodes = (ids: (number | undefined)[]): string => `node ${ids.join(' and ')}`;

/** The faults that a scenario needs, in words. */
export function describeFaults(rounds: readonly Round[]): string[] {
  const link = ({ from, to }: { from?: number; to?: number }): string =>
    `NPL messages${from ? ` from node ${from}` : ''}${to ? ` to node ${to}` : ''}`;
  const all = rounds.flatMap(
    ({ down, nplLost = [], nplLate = [], late = [], paused = [], inputsLost, restore }) => [
      ...(restore ? ['the state is restored from a backup'] : []),
      ...(down ? [`${nodes(down)} misses a ledger`] : []),
      ...(inputsLost ? [`the inputs that ${nodes(inputsLost)} submits are lost`] : []),
      ...nplLost.map(
        (each) => `${link(each)} are lost${each.after ? ` after the first ${each.after}` : ''}`,
      ),
      ...nplLate.map((each) => `${link(each)} come ${each.ms} ms late`),
      ...late.map(({ node, ms }) => `node ${node} starts ${ms} ms late`),
      ...paused.map(({ node, ms }) => `node ${node} pauses for ${ms} ms`),
    ],
  );
  return [...new Set(all)];
}
