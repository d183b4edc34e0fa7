import type { Timing } from '../runtime/job.js';
import { NplHub, type NplPort } from '../runtime/npl.js';
import type { Round } from '../scenario/schema.js';
import type { Node } from './nodes.js';

/** hpcore keeps messages for a contract from when it starts the process, which takes this long. */
const START_UP_MS = 50;

export const FAULTS = ['down', 'nplLost', 'nplLate', 'late', 'paused', 'inputsLost'] as const;

export type Faults = Pick<Round, (typeof FAULTS)[number]>;

export function timingOf({ node: id }: Node, { late, paused }: Faults): Timing | undefined {
  const start = late?.find(({ node }) => node === id);
  const pause = paused?.find(({ node }) => node === id);
  if (!start && !pause) return undefined;
  return { startMs: start?.ms ?? 0, pause: pause && { atMs: pause.atMs ?? 0, ms: pause.ms } };
}

/** Each running node's end of a new party line. `all` is the whole cluster. */
export function connect(running: readonly Node[], all: readonly Node[], faults: Faults): NplPort[] {
  const { nplLost = [], nplLate = [] } = faults;
  const keys = all.map(({ host }) => host.publicKey);
  const isEnd = (id: number | undefined, key: string): boolean =>
    id === undefined || keys[id - 1] === key;
  const hub = new NplHub(keys, (sender, receiver, count) => {
    const isLink = ({ from, to }: { from?: number; to?: number }): boolean =>
      sender !== receiver && isEnd(from, sender) && isEnd(to, receiver);
    if (nplLost.filter(isLink).some(({ after = 0 }) => count >= after)) return Infinity;
    return Math.max(0, ...nplLate.filter(isLink).map(({ ms }) => ms));
  });
  return running.map((node) =>
    hub.join(node.host.publicKey, (timingOf(node, faults)?.startMs ?? 0) - START_UP_MS),
  );
}
