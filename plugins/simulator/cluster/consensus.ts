import type { Divergence, Effect } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import { differingPaths, PATCH_CONFIG } from '../runtime/tree.js';

export interface Differences {
  paths: string[];
  /** Positions in the ledger's list of users. */
  users: number[];
}

export interface Vote {
  /** Nodes with equal state and outputs, the largest group first. */
  groups: Outcome[][];
  /** The node whose state all take. Absent in a fork. */
  state?: Outcome;
  /** The node whose outputs are delivered. Absent if they are lost. */
  outputs?: Outcome;
  split?: Pick<Divergence, 'kind' | 'effect' | 'explanation'> & { usual: Outcome; odd: Outcome };
}

/** What hpcore would see as different. It joins a user's messages, so their bounds do not count. */
export function differences(a: Outcome, b: Outcome): Differences {
  const users = a.outputs.flatMap((messages, index) =>
    Buffer.concat(messages).equals(Buffer.concat(b.outputs[index] ?? [])) ? [] : [index],
  );
  return { paths: differingPaths(a.after, b.after), users };
}

export function isSame(a: Outcome, b: Outcome): boolean {
  const { paths, users } = differences(a, b);
  return paths.length + users.length === 0;
}

function groupBy(outcomes: Outcome[], isAlike: (a: Outcome, b: Outcome) => boolean): Outcome[][] {
  const groups: [Outcome, ...Outcome[]][] = [];
  for (const outcome of outcomes) {
    const group = groups.find(([first]) => isAlike(first, outcome));
    if (group) group.push(outcome);
    else groups.push([outcome]);
  }
  return groups.sort((a, b) => b.length - a.length);
}

/** At a threshold of half or less, two groups can both carry the vote, which is a fork too. */
function winnerOf([first = [], second = []]: Outcome[][], needed: number): Outcome | undefined {
  return first.length >= needed && second.length < needed ? first[0] : undefined;
}

function explain(effect: Effect, [largest = [], ...rest]: Outcome[][], needed: number): string {
  const odd = rest
    .flat()
    .map(({ job }) => job.node)
    .sort((a, b) => a - b);
  const who = `${odd.length > 1 ? 'nodes' : 'node'} ${odd.join(', ')}`;
  const total = largest.length + odd.length;
  const agreeing = largest.length > 1 ? `${largest.length} of ${total}` : `No two of the ${total}`;
  const tally =
    (rest[0]?.length ?? 0) >= needed
      ? `More than one result has the ${needed} vote(s) needed`
      : `${agreeing} nodes agree, and ${needed} must`;
  return {
    fork: `${tally}: the ledger forks and stops for good.`,
    healed:
      `${tally}. No user got an output, so the cluster goes on: the state of ${who} is replaced ` +
      'by the most common one, right or wrong. In a round with an output it would not recover.',
    'minority-overwritten': `${tally}: the state of ${who} is overwritten by the majority's, and the cluster goes on.`,
    'outputs-lost': `${tally}: every user loses this round's outputs, and the cluster goes on.`,
    'minority-outputs-lost': `${tally}: users connected to ${who} lose this round's outputs, and the cluster goes on.`,
  }[effect];
}

export function vote(outcomes: Outcome[], needed: number): Vote {
  const groups = groupBy(outcomes, isSame);
  const outputs = winnerOf(groups, needed);
  if (groups.length === 1) return { groups, outputs, state: outputs };

  const byState = groupBy(outcomes, (a, b) => differingPaths(a.after, b.after).length === 0);
  const winner = winnerOf(byState, needed);
  // hpcore votes on state through the hash of the outputs. With none, nodes adopt the commonest.
  const isSilent = outcomes.every(({ outputs }) => outputs.flat().length === 0);
  const heals = !winner && isSilent && (byState[1]?.length ?? 0) < needed;
  const state = heals ? byState[0]?.[0] : winner;
  const isStateSplit = byState.length > 1;
  const deciding = isStateSplit ? byState : groups;
  const [[usual], [odd]] = deciding as [[Outcome], [Outcome]];
  const stateEffect = winner ? 'minority-overwritten' : heals ? 'healed' : 'fork';
  const outputEffect = outputs ? 'minority-outputs-lost' : 'outputs-lost';
  const effect = isStateSplit ? stateEffect : outputEffect;
  const isConfigOnly = differingPaths(usual.after, odd.after).every(
    (name) => name === PATCH_CONFIG,
  );
  const kind = isStateSplit ? (isConfigOnly ? 'config' : 'state') : 'output';
  const explanation = explain(effect, deciding, needed);
  return { groups, state, outputs, split: { kind, effect, explanation, usual, odd } };
}
