// Opens links for every call of this process, and keeps it from being banned by a node.
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { KernelError } from '../../../core/index.js';
import { down, type Failure } from './failures.js';
import { DEADLINES, Link } from './link.js';
import type { NodeStatus } from './messages.js';
import { systemResolver, type Resolver, type Target } from './targets.js';
import { within } from './within.js';

/** hpcore bans at the sixth in this time. The rest are left for the user's own programs. */
const MAX_VIOLATIONS = 3;
const BAN_WINDOW_MS = 600_000;
const MAX_OPEN_LINKS = 512;

/** A handshake that is under way, or that a node may have counted. */
interface Attempt {
  pending?: Promise<unknown>;
  endedAt: number;
  failure?: Failure;
}

export interface Dialled {
  link: Link;
  first?: NodeStatus;
}

const endpointsOf = ({ addresses, port }: Target): string[] =>
  addresses.map(({ address }) => `${ipaddr.process(address).toString()} ${port}`);

export class Dialer {
  private readonly links = new Set<Link>();
  private readonly attempts = new LRUCache<string, Set<Attempt>>({ max: 10_000 });

  constructor(
    readonly resolve: Resolver = systemResolver,
    private readonly deadlines = DEADLINES,
  ) {}

  /** Gives `work` a link to each target, and closes them when it ends or is cancelled. */
  async using<T>(
    targets: readonly Target[],
    signal: AbortSignal,
    work: (dialled: Dialled[]) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    if (this.links.size + targets.length > MAX_OPEN_LINKS) {
      throw new KernelError('BUSY', `This server watches ${MAX_OPEN_LINKS} nodes at most.`, {
        hint: 'Try again shortly.',
      });
    }
    const links = targets.map((target) => new Link(target, this.deadlines));
    const hangUp = (): Promise<unknown> => Promise.all(links.map((link) => link.close()));
    for (const link of links) this.links.add(link);
    signal.addEventListener('abort', hangUp);
    try {
      return await work(
        await Promise.all(links.map(async (link) => ({ link, first: await this.open(link) }))),
      );
    } finally {
      signal.removeEventListener('abort', hangUp);
      await hangUp();
      for (const link of links) this.links.delete(link);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.close()));
  }

  private async open(link: Link): Promise<NodeStatus | undefined> {
    const endpoints = endpointsOf(link.target);
    if (endpoints.length === 0) return void link.end(down('No address was found for its name.'));
    const giveUpAt = performance.now() + this.deadlines.connectMs;
    for (let held; (held = this.heldAgainst(endpoints)).length >= MAX_VIOLATIONS;) {
      const pending = held.flatMap((attempt) => attempt.pending ?? []);
      const left = giveUpAt - performance.now();
      if (pending.length === 0 || left <= 0) return void link.end(notTried(held));
      await within(left, ...pending);
    }

    const attempt: Attempt = { endedAt: Infinity };
    const records = endpoints.map((endpoint) => {
      const record = this.attempts.get(endpoint) ?? new Set();
      this.attempts.set(endpoint, record.add(attempt));
      return record;
    });
    const opened = link.open().finally(() => {
      Object.assign(attempt, { pending: undefined, endedAt: Date.now(), failure: link.failure });
      if (!link.wasViolation) for (const record of records) record.delete(attempt);
    });
    attempt.pending = opened.catch(() => undefined);
    return opened;
  }

  private heldAgainst(endpoints: readonly string[]): Attempt[] {
    const records = endpoints.flatMap((endpoint) => this.attempts.get(endpoint) ?? []);
    for (const record of records)
      for (const attempt of record)
        if (attempt.endedAt < Date.now() - BAN_WINDOW_MS) record.delete(attempt);
    return [...new Set(records.flatMap((record) => [...record]))];
  }
}

function notTried(held: readonly Attempt[]): Failure {
  if (held.some(({ pending }) => pending)) return down('It has not answered earlier calls.');
  const { state, detail } = held.at(-1)?.failure ?? down('Its handshake did not end.');
  const again = Math.min(...held.map(({ endedAt }) => endedAt)) + BAN_WINDOW_MS;
  const seconds = Math.ceil((again - Date.now()) / 1000);
  return {
    state,
    detail: `Not tried for another ${seconds} s, to avoid a ban. Last time: ${detail}`,
  };
}
