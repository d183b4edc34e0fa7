// Which nodes hold another history. Hashes are compared only at the same sequence number.
import { countDistinct, groupsOf, type WatchedNode } from './watched-node.js';

export interface Forks {
  /** The ledger at which each was seen to differ. */
  forked: Map<WatchedNode, number>;
  /** Those that have no ledger in common with another node, as old ledgers are pruned. */
  uncompared: WatchedNode[];
}

const MAX_LEDGERS_ASKED = 8;
const ASKING_MS = 3000;

async function fetchHashes(node: WatchedNode, ledgers: readonly number[]): Promise<void> {
  const giveUpAt = performance.now() + ASKING_MS;
  const lacking = ledgers.filter((seqNo) => seqNo < node.ledger && !node.hashes.has(seqNo));
  for (const seqNo of lacking.reverse().slice(0, MAX_LEDGERS_ASKED)) {
    const found = performance.now() < giveUpAt && (await node.port.ledger(seqNo));
    if (found) node.hashes.set(seqNo, found.hash);
  }
}

export async function findForks(nodes: readonly WatchedNode[]): Promise<Forks> {
  const ledgers = [...new Set(nodes.map(({ ledger }) => ledger))].sort((a, b) => a - b);
  await Promise.all(nodes.map((node) => fetchHashes(node, ledgers)));
  const forked = new Map<WatchedNode, number>();
  const compared = new Set<WatchedNode>();
  for (const seqNo of ledgers) {
    const holders = nodes.filter((node) => node.hashes.has(seqNo) && !forked.has(node));
    if (holders.length > 1) for (const node of holders) compared.add(node);
    const [most = [], ...others] = groupsOf(holders, ({ hashes }) => hashes.get(seqNo));
    // In a tie, no side can be called the cluster.
    const isTie = countDistinct(others[0] ?? []) === countDistinct(most);
    for (const node of isTie ? holders : others.flat()) forked.set(node, seqNo);
  }
  const uncompared = nodes.length > 1 ? nodes.filter((node) => !compared.has(node)) : [];
  return { forked, uncompared };
}
