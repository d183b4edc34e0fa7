import type { Faults } from '../cluster/faults.js';
import type { Trial } from './agenda.js';
import { outsideTrials } from './outside-moves.js';
import { usesPrivateFiles, type Run } from './player.js';
import { lineageOf, movesOf, replacing, type Input, type Visit } from './visit.js';

const NODES_TRIED = 3;
const MOVES_MISSED = 3;
/** In ledgers. A node that is later than this has missed the round, and is down. */
const DELAYS = [0.3, 0.9];

const MAX_CUTS = 12;

function messageFaults(node: number, other: number, roundtime: number, sent: number): Faults[] {
  // A protocol that survives a dead link still has a last message.
  const cuts = Array.from({ length: Math.min(sent - 1, MAX_CUTS) }, (_, index) => sent - 1 - index);
  return [
    { nplLost: [{ to: node }] },
    { nplLost: [{ from: node }] },
    { nplLost: [{ from: node, to: other }] },
    ...cuts.map((after) => ({ nplLost: [{ from: node, to: other, after }] })),
    ...DELAYS.map((share) => Math.ceil(share * roundtime)).flatMap((ms) => [
      { nplLate: [{ from: node, ms }] },
      { late: [{ node, ms }] },
      { paused: [{ node, ms }] },
    ]),
  ];
}

/** The sequence and its last move once more, with a node missing one of them. */
function outages(visit: Visit, start: Visit): Trial[] {
  const visits = lineageOf(visit);
  const moves = [...visits.map(({ move }) => move), visit.move];
  return visits
    .filter(({ needsAll }) => needsAll)
    .slice(-MOVES_MISSED)
    .flatMap(({ depth, move }) =>
      [1, 2].map((node) => ({
        from: start,
        moves: moves.with(depth - 1, { ...move, down: [node] }),
        purpose: 'outage' as const,
      })),
    );
}

/**
 * The faults that could change a run. Each strikes one node, and only code that talks to other
 * nodes, keeps a private file or races a timer can tell that it did.
 */
export function faultTrials({ visit, outcomes }: Run, start: Visit): Trial[] {
  const { chain, trees } = visit.after;
  const { roundtime } = chain.config.consensus;
  const nodes = trees.slice(0, NODES_TRIED).map((_, index) => index + 1);
  const talks = outcomes.some(({ used }) => used.has('npl-order'));
  const races = outcomes.some(({ used, overlapped }) => overlapped && used.has('clock'));
  const faults: Faults[] = talks
    ? nodes.flatMap((node) =>
        messageFaults(
          node,
          (node % trees.length) + 1,
          roundtime,
          outcomes[node - 1]?.sent.length ?? 0,
        ),
      )
    : races
      ? [{ paused: [{ node: 1, ms: roundtime }] }]
      : [];
  return [
    ...outsideTrials(visit, start),
    ...faults.map((fault) => ({
      ...replacing(visit, visit, [{ ...visit.move, ...fault }]),
      purpose: 'fault' as const,
    })),
    ...(talks || outcomes.some(usesPrivateFiles) ? outages(visit, start) : []),
  ];
}

/** A node misses the move that wrote a private file. Another command may be the one to read it. */
export function outageThen(writer: Visit, input: Input, start: Visit): Trial {
  const moves = movesOf(writer).with(-1, { ...writer.move, down: [1] });
  return { from: start, moves: [...moves, { inputs: [input] }], purpose: 'outage' };
}
