import type { Report } from '../report.js';
import type { Scenario } from '../scenario/schema.js';
import type { Player, Run, Trouble } from './player.js';
import { roundsOf } from './scenarios.js';
import { shrink } from './shrink.js';
import type { Values } from './values.js';
import { waitFor, type Move, type Visit } from './visit.js';

/** Trouble that a search met, and the way to it. */
export interface Lead extends Trouble {
  moves: Move[];
  player: Player;
}

/** A scenario, and what processes made of it. */
export interface Replay {
  scenario: Scenario;
  report: Report;
}

/** Runs rounds on the process executor, with the code as `simulate` runs it. */
export type Replayer = (rounds: Scenario['rounds'], nodes: number) => Promise<Replay>;

const SHRINK_LEDGERS = { warm: 4000, outside: 800, process: 60, slow: 2 };
const MAX_SKIP_RUN = 1500;

export const isDecisive = ({ verdict }: { verdict: string }): boolean =>
  verdict === 'diverged' || verdict === 'violated';

export const isCostly = ({ id }: Trouble): boolean => id === 'timeout' || id === 'limit';

/** By the move that each one ran. A shorter sequence mostly begins as the last one did. */
const played = new WeakMap<Move, Visit>();

async function reproduce({ player, id }: Lead, moves: Move[]): Promise<Run | undefined> {
  let from = player.start;
  for (const move of moves.slice(0, -1)) {
    const visit = played.get(move);
    if (visit?.parent !== from) break;
    from = visit;
  }
  const runs = await player.play({ from, moves: moves.slice(from.depth) }, { isCompared: true });
  for (const { visit } of runs) played.set(visit.move, visit);
  return runs.find(({ trouble }) => trouble?.id === id);
}

/** A real cluster runs every ledger, and a rule may hold only because of what it does in each. */
async function needsSkippedLedgers(lead: Lead): Promise<boolean> {
  const skipped = lead.moves.reduce((sum, { skip = 0 }) => sum + skip, 0);
  if (lead.verdict !== 'violated' || skipped === 0 || skipped > MAX_SKIP_RUN) return false;
  const moves = lead.moves.flatMap(({ skip = 0, ...move }) => [
    ...Array.from({ length: skip }, () => waitFor(1)),
    move,
  ]);
  return (await reproduce(lead, moves)) === undefined;
}

/** Shrinks a lead, and confirms it on processes. Gives nothing if it does not hold there. */
export async function settle(
  lead: Lead,
  values: Values,
  replay: Replayer,
): Promise<Replay | undefined> {
  const { nodes, genesis } = lead.player.engine;
  const isWarm = !lead.player.isSlow;
  if (isWarm && (await needsSkippedLedgers(lead))) return undefined;
  // Every node runs each ledger of a contract that looks outside.
  const pace = genesis.world.hosts.length > 0 ? 'outside' : 'warm';
  const shortest = await shrink(lead.moves, (moves) => reproduce(lead, moves), {
    budget: SHRINK_LEDGERS[isCostly(lead) ? 'slow' : isWarm ? pace : 'process'],
    mergesWaits: lead.verdict !== 'violated',
  });
  for (const moves of new Set([shortest, lead.moves])) {
    const replayed = await replay(roundsOf(moves, values), nodes.length);
    if (replayed.report.verdict === lead.verdict || isDecisive(replayed.report)) return replayed;
  }
  return undefined;
}
