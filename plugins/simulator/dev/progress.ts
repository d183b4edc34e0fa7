// What a cluster has come to, apart from its code. It is what a reload, a revert and a restart keep.
import { configIn, type Chain } from '../cluster/chain.js';
import type { Snapshot } from '../cluster/engine.js';
import type { WorldState } from '../outside/world.js';
import { folderEntry, isSameEntry, type Entry, type Tree } from '../runtime/tree.js';
import { sha256 } from '../scenario/keys.js';

/** What the contract has written, and with no entry, what it has deleted. */
export type Changes = [name: string, entry?: Entry][];

export interface Progress {
  chain: Omit<Chain, 'config'>;
  /** One for each node. */
  changes: Changes[];
  world: WorldState;
  /** By service, a digest of how it began. One that is now set up otherwise starts afresh. */
  origins: Record<string, string>;
}

const originsOf = ({ world }: Snapshot): Progress['origins'] =>
  Object.fromEntries(
    Object.entries(world.state.services).map(([name, state]) => [
      name,
      sha256(JSON.stringify(state)).toString('hex'),
    ]),
  );

const changesBetween = (first: Tree, now: Tree): Changes => [
  ...[...now].filter(([name, entry]) => !isSameEntry(entry, first.get(name))),
  ...[...first.keys()].filter((name) => !now.has(name)).map((name): [string] => [name]),
];

export function progressOf({ chain, trees, world }: Snapshot, genesis: Snapshot): Progress {
  const { contractId, seqNo, hash, timestamp } = chain;
  return {
    chain: { contractId, seqNo, hash, timestamp },
    changes: trees.map((tree, index) => changesBetween(genesis.trees[index] as Tree, tree)),
    world: world.state,
    origins: originsOf(genesis),
  };
}

/** A file that the contract has changed stays as it left it. Every other comes from the project. */
function withChanges(first: Tree, changes: Changes): Tree {
  const tree = new Map(first);
  for (const [name, entry] of changes) {
    if (!entry) tree.delete(name);
    else tree.set(name, entry);
  }
  // The project may no longer have a folder that the contract wrote into.
  for (const name of tree.keys()) {
    const parent = name.slice(0, Math.max(0, name.lastIndexOf('/')));
    if (parent && !tree.has(parent)) tree.set(parent, folderEntry(0o755));
  }
  return tree;
}

/** The same progress, made with the code of `genesis`. */
export function snapshotOf(
  { chain, changes, world, origins }: Progress,
  genesis: Snapshot,
): Snapshot {
  const trees = genesis.trees.map((tree, index) => withChanges(tree, changes[index] ?? []));
  const config = configIn(trees[0] as Tree);
  const now = originsOf(genesis);
  const services = Object.entries(world.services).filter(([name]) => origins[name] === now[name]);
  return {
    chain: { ...chain, config: typeof config === 'string' ? genesis.chain.config : config },
    trees,
    world: genesis.world.restored({ ...world, services: Object.fromEntries(services) }),
  };
}
