import { jest } from '@jest/globals';
import { sha256 } from './accounts.js';

export interface NplFaults {
  down?: number[];
  /** When each node's process starts, in ms. */
  startsAt?: Record<number, number>;
  /** Whether a message sent `at` ms into the round is lost. */
  isLost?(from: number, to: number, at: number): boolean;
  /** What a lying node sends `to` in place of its post. */
  forge?: Record<number, (post: object, to: number) => unknown>;
}

const LATENCY_MS = 20;

export const publicKeyOf = (node) => `ed${String(node).padStart(64, '0')}`;
export const privateKeyOf = (node) => `ed${sha256(`node ${node}`).toString('hex').repeat(2)}`;
export const nodesUpTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** Numbers in [0, 1) that depend only on `seed`. */
export function seededRandom(seed) {
  let drawn = 0;
  return () => sha256(`${seed}/${drawn++}`).readUInt32BE() / 2 ** 32;
}

/**
 * Runs `program(ctx, node)` once on each node, numbered from 1, under jest's fake timers. Gives the
 * results of the nodes that are up. As in hpcore, a node hears itself, and only while it runs.
 */
export async function runRound({ size, threshold = 80, lclSeqNo = 1 }, program, faults: NplFaults) {
  const unl = nodesUpTo(size).map((node) => ({ publicKey: publicKeyOf(node) }));
  const listeners = new Map();
  const start = Date.now();

  function broadcast(from, text) {
    for (const to of nodesUpTo(size)) {
      if (to !== from && faults.isLost?.(from, to, Date.now() - start)) continue;
      const forged = faults.forge?.[from]?.(JSON.parse(text), to) ?? text;
      const bytes = Buffer.from(typeof forged === 'string' ? forged : JSON.stringify(forged));
      setTimeout(() => listeners.get(to)?.(unl[from - 1], bytes), LATENCY_MS + to);
    }
  }

  async function run(node) {
    await new Promise((started) => setTimeout(started, faults.startsAt?.[node] ?? 0));
    const ctx = {
      contractId: 'test-contract',
      publicKey: publicKeyOf(node),
      privateKey: privateKeyOf(node),
      lclSeqNo,
      getConfig: async () => ({ consensus: { threshold } }),
      unl: {
        list: () => unl,
        count: () => size,
        onMessage: (listener) => listeners.set(node, listener),
        send: async (text) => broadcast(node, text),
      },
    };
    return program(ctx, node).finally(() => listeners.delete(node));
  }

  const running = nodesUpTo(size).filter((node) => !faults.down?.includes(node));
  const results = Promise.all(running.map(run));
  // Awaited below; until then a rejection must not count as unhandled.
  results.catch(() => undefined);
  await jest.runAllTimersAsync();
  return results;
}
