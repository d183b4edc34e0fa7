// Watches nodes until it is known whether ledgers close, or the time is up.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CallContext } from '../../../core/index.js';
import { highest, type WatchedNode } from './watched-node.js';

const ROUNDS_TO_STOP = 4;
const PACES_TO_STOP = 3;
const MIN_SILENCE_MS = 3000;
/** A node stays `synced` while its contract runs, however long that takes. */
const LONG_RUN_MS = 30_000;
/** hpcore's default `exec_timeout`: no run lasts longer. */
const LONGEST_RUN_MS = 300_000;
const MIN_CATCH_UP_MS = 1500;
/** Up to this pace a second ledger is waited for, as the first may have been the last. */
const QUICK_PACE_MS = 5000;
const GAPS_READ = 3;

export interface Clock {
  /** Unix time in ms. */
  now(): number;
  sleep(ms: number, signal: AbortSignal): Promise<unknown>;
}

const realClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  sleep: (ms, signal) => sleep(ms, undefined, { signal }),
};

export interface Watch {
  /** Undefined if the time was too short to tell. */
  isMoving?: boolean;
  ledgersClosed: number;
  watchedMs: number;
  /** Since a ledger was last seen to close, or since the start. */
  silenceMs: number;
  /** The silence that shows a stop. */
  neededMs: number;
  roundTimeMs: number;
  /** The usual time between the last few ledgers, by their own timestamps. */
  paceMs: number;
  /** A node below this ledger is behind, and not only asked a moment too early. */
  dueLedger: number;
}

/** When the node's last ledger closed, and the median gap between the last few. */
async function readHistory({ port, ledger }: WatchedNode): Promise<{ at?: number; gap: number }> {
  const times: number[] = [];
  while (times.length <= GAPS_READ && ledger - times.length > 0) {
    const found = await port.ledger(ledger - times.length);
    if (!found) break;
    times.push(found.timestamp);
  }
  const gaps = times.slice(1).map((time, at) => (times[at] as number) - time);
  const gap = gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 0;
  return { at: times[0], gap: Math.min(gap, LONGEST_RUN_MS) };
}

export async function watch(
  nodes: readonly WatchedNode[],
  limitMs: number,
  { signal, progress }: CallContext,
  clock = realClock,
): Promise<Watch> {
  const live = (): WatchedNode[] => nodes.filter(({ isLive }) => isLive);
  const sweep = async (): Promise<number> => {
    await Promise.all(live().map((node) => node.poll()));
    signal.throwIfAborted();
    return highest(live())?.ledger ?? 0;
  };
  const history = await readHistory(highest(nodes) as WatchedNode);
  const roundTimeMs = Math.max(...nodes.map(({ status }) => status.roundTime));
  const paceMs = Math.max(roundTimeMs, history.gap);
  const leastMs = Math.max(ROUNDS_TO_STOP * roundTimeMs, PACES_TO_STOP * paceMs, MIN_SILENCE_MS);
  const catchUpMs = Math.max(2 * paceMs, MIN_CATCH_UP_MS);

  const known = highest(nodes)?.ledger ?? 0;
  // Only a ledger above all that any node had counts: one that catches up closes nothing.
  const first = Math.max(known, await sweep());
  const start = clock.now();
  let [tip, closedAt] = [first, start];
  let risesWanted = paceMs > QUICK_PACE_MS ? 1 : 2;
  let mark: { ledger: number; at: number } | undefined;
  for (;;) {
    await clock.sleep(Math.min(Math.max(roundTimeMs / 4, 100), 1000), signal);
    // Read first: time lost on a silent node is no time in which the others were seen to stand.
    const now = clock.now();
    const seen = await sweep();
    const hasRisen = seen > tip;
    if (hasRisen) {
      [tip, closedAt] = [seen, clock.now()];
      mark ??= { ledger: seen, at: closedAt };
      risesWanted--;
    }

    const [watchedMs, silenceMs] = [now - start, Math.max(0, now - closedAt)];
    const isOld = tip === known && now - (history.at ?? now) > leastMs + LONGEST_RUN_MS;
    const mayBeRunning = live().some(({ isSynced }) => isSynced);
    const neededMs = mayBeRunning && !isOld ? Math.max(leastMs, LONG_RUN_MS) : leastMs;
    const hadTime = mark !== undefined && now - mark.at >= catchUpMs;
    const result = (isMoving: boolean | undefined, dueLedger: number): Watch => ({
      ...{ isMoving, dueLedger, watchedMs, silenceMs, neededMs, roundTimeMs, paceMs },
      ledgersClosed: tip - first,
    });

    const due = mark?.ledger ?? Infinity;
    const allFollow = nodes.every((node) => node.isLive && node.isSynced && node.ledger >= due);
    if ((allFollow && risesWanted <= 0) || (hadTime && hasRisen)) return result(true, due);
    if (live().length === 0) return result(undefined, 0);
    if (silenceMs >= neededMs) return result(false, tip);
    if (watchedMs >= limitMs) {
      if (!mark) return result(isOld && !mayBeRunning ? false : undefined, tip);
      const hasFaltered = silenceMs >= leastMs || !mayBeRunning;
      return result(hasFaltered ? undefined : true, hadTime ? due : due - 1);
    }
    progress({ progress: watchedMs, total: limitMs, message: `Watching at ledger ${tip}` });
  }
}
