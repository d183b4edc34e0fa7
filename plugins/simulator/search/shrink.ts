import type { Run } from './player.js';
import { isLeaf, putAt, slotsOf } from './slots.js';
import { FAULTS, hasFault, movesOf, withInput, type Input, type Move } from './visit.js';

/** Plays a sequence, and gives the run in which the trouble came again, if it did. */
export type Reproduce = (moves: Move[]) => Promise<Run | undefined>;

/** Gives simpler sequences. It is asked again from the same place once one of them holds. */
type Pass = (moves: Move[]) => Iterable<Move[]>;

const LAPSES = ['skip', 'advanceMs', 'privateFiles', 'services', 'backUp', 'restore'] as const;

const without = <Value extends object>(value: Value, name: keyof Value): Value => ({
  ...value,
  [name]: undefined,
});

function* withoutChunks<Item>(items: readonly Item[]): Iterable<Item[]> {
  for (
    let size = Math.ceil(items.length / 2);
    size > 0;
    size = size > 1 ? Math.ceil(size / 2) : 0
  ) {
    // Among many, items are alike, and a few tries at each size tell as much as all.
    const stride = size * Math.ceil(items.length / size / 24);
    for (let at = 0; at < items.length; at += stride) yield items.toSpliced(at, size);
  }
}

const dropMoves: Pass = function* (moves) {
  for (const fewer of withoutChunks(moves)) if (fewer.length > 0) yield fewer;
};

/** Moves may be needed only for the ledgers that they took. */
const skipMoves: Pass = function* (moves) {
  for (let size = moves.length >> 1; size > 0; size >>= 1) {
    for (let at = moves.length - 1 - size; at >= 0; at -= size) {
      const next = moves[at + size] as Move;
      if (next.readonly) continue;
      const passed = moves.slice(at, at + size + 1).reduce((sum, { skip = 0 }) => sum + skip, size);
      yield moves.toSpliced(at, size + 1, { ...next, skip: passed });
    }
  }
};

const dropInputs: Pass = function* (moves) {
  for (const [at, move] of moves.entries())
    for (const inputs of withoutChunks(move.inputs)) yield moves.with(at, { ...move, inputs });
};

const dropCircumstances: Pass = function* (moves) {
  for (const [at, move] of moves.entries())
    for (const name of [...FAULTS, ...LAPSES])
      if (move[name] !== undefined) yield moves.with(at, without(move, name));
};

/** Two deposits become one of their sum. */
const addUp: Pass = function* (moves) {
  const all = moves.flatMap((move, at) =>
    move.inputs.map((input, index) => ({ ...input, at, index })),
  );
  for (const first of all.slice(0, 12)) {
    for (const { path, value } of slotsOf(first.data)) {
      if (typeof value !== 'number') continue;
      const restOf = ({ data }: Input): string => JSON.stringify(putAt(data, path, null));
      const alike = all.filter((other) => restOf(other) === restOf(first));
      if (alike.length < 2 || alike[0] !== first) continue;
      const amounts = alike.map(({ data }) =>
        Number(slotsOf(data).find((slot) => slot.path === path)?.value),
      );
      const data = putAt(
        first.data,
        path,
        amounts.reduce((sum, amount) => sum + (amount || 0), 0),
      );
      yield moves.map((move, at) => ({
        ...move,
        inputs: move.inputs.flatMap((input, index) => {
          const same = alike.find((other) => other.at === at && other.index === index);
          return same === first ? { ...input, data } : same ? [] : input;
        }),
      }));
    }
  }
};

const dropFields: Pass = function* (moves) {
  for (const [at, move] of moves.entries()) {
    for (const [index, { data }] of move.inputs.slice(0, 8).entries()) {
      for (const { path, value, put } of slotsOf(data)) {
        const isPart = path !== '' && (isLeaf(value) || !path.endsWith('#json'));
        if (isPart) yield moves.with(at, withInput(move, index, { data: put(undefined) }));
      }
    }
  }
};

const shortenWaits: Pass = function* (moves) {
  for (const [at, move] of moves.entries()) {
    for (const name of ['skip', 'advanceMs'] as const) {
      const length = move[name] ?? 0;
      for (const share of length > 1 ? [0.01, 0.5] : [])
        yield moves.with(at, { ...move, [name]: Math.ceil(length * share) });
    }
  }
};

/** `acrossWaits` lets an input come in the very ledger that ends a wait. */
const mergeMoves = (acrossWaits: boolean): Pass =>
  function* (moves) {
    const join = (group: Move[]): Move | undefined => {
      const isPlain = group.every(
        (move, index) =>
          !move.readonly &&
          !move.privateFiles &&
          !move.services &&
          !move.backUp &&
          !hasFault(move) &&
          (index === 0 || !(move.skip ?? move.advanceMs)),
      );
      const [first] = group;
      if (!first || !isPlain || (first.inputs.length === 0 && !acrossWaits)) return undefined;
      const waited = first.inputs.length === 0 && first.advanceMs === undefined;
      const skip = waited ? (first.skip ?? 0) + group.length - 1 : first.skip;
      return { inputs: group.flatMap(({ inputs }) => inputs), skip, advanceMs: first.advanceMs };
    };
    for (let size = moves.length; size > 1; size = Math.ceil(size / 2)) {
      for (let at = 0; at + size <= moves.length; at += size > 2 ? size >> 1 : 1) {
        const joined = join(moves.slice(at, at + size));
        if (joined) yield moves.toSpliced(at, size, joined);
      }
    }
  };

/** The shortest sequence found that still reproduces, within `budget` ledgers of trying. */
export async function shrink(
  found: Move[],
  reproduce: Reproduce,
  { budget, mergesWaits }: { budget: number; mergesWaits: boolean },
): Promise<Move[]> {
  let moves = found;
  let left = budget;
  const failed = new Set<string>();
  const improve = async (pass: Pass): Promise<boolean> => {
    for (const candidate of pass(moves)) {
      const id = JSON.stringify(candidate.map((move) => without(move, 'replies')));
      if (left <= 0) break;
      if (failed.has(id)) continue;
      failed.add(id);
      left -= candidate.length;
      const run = await reproduce(candidate);
      if (!run) continue;
      moves = movesOf(run.visit);
      return true;
    }
    return false;
  };
  const exhaust = async (...passes: Pass[]): Promise<void> => {
    for (let hasShrunk = true; hasShrunk;) {
      hasShrunk = false;
      for (const pass of passes) while (await improve(pass)) hasShrunk = true;
    }
  };
  const merge = mergeMoves(mergesWaits);
  // Many ledgers are slow to try one by one, and are often one move repeated.
  const skips = mergesWaits ? [skipMoves] : [];
  if (moves.length > 16) await exhaust(...skips, merge);
  await exhaust(dropMoves, dropCircumstances, dropInputs, addUp);
  await exhaust(merge, dropInputs, dropMoves, dropCircumstances, ...skips);
  await exhaust(dropFields, shortenWaits);
  return moves;
}
