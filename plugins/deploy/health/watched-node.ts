import type { Link } from './link.js';
import type { NodeStatus } from './messages.js';

export type Port = Pick<Link, 'status' | 'ledger' | 'failure'>;

/** A node that has answered, and all that it has said since. */
export class WatchedNode {
  /** By sequence number. */
  readonly hashes = new Map<number, string>();
  readonly firstLedger: number;

  constructor(
    readonly url: string,
    readonly publicKey: string,
    readonly port: Port,
    public status: NodeStatus,
  ) {
    this.firstLedger = status.ledgerSeqNo;
    this.hashes.set(status.ledgerSeqNo, status.ledgerHash);
  }

  get ledger(): number {
    return this.status.ledgerSeqNo;
  }

  get isLive(): boolean {
    return this.port.failure === undefined;
  }

  get isSynced(): boolean {
    return this.status.voteStatus === 'synced';
  }

  async poll(): Promise<void> {
    this.status = (await this.port.status()) ?? this.status;
    this.hashes.set(this.ledger, this.status.ledgerHash);
  }
}

export const highest = (nodes: readonly WatchedNode[]): WatchedNode | undefined =>
  nodes.toSorted((a, b) => b.ledger - a.ledger)[0];

/** A node that was given under two URLs is one node. */
export const countDistinct = (nodes: readonly { publicKey?: string }[]): number =>
  new Set(nodes.map(({ publicKey }) => publicKey)).size;

/** The nodes that have one value, the most common value first. */
export function groupsOf<Node extends { publicKey?: string }>(
  nodes: readonly Node[],
  valueOf: (node: Node) => unknown,
): Node[][] {
  return [...new Set(nodes.map(valueOf))]
    .map((value) => nodes.filter((node) => valueOf(node) === value))
    .sort((a, b) => countDistinct(b) - countDistinct(a));
}
