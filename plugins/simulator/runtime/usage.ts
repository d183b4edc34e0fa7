import { existsSync, readFileSync } from 'node:fs';

const POLL_MS = 100;
const MS_PER_TICK = 10;
/** How much longer than its CPU time a process may take, since the machine may be busy. */
const WALL_FACTOR = 6;

export interface Limits {
  timeoutMs: number;
  memoryMb: number;
}

/** Where there is no /proc, time is wall time, and V8 bounds the heap instead. */
export const CAN_WATCH_USAGE = existsSync('/proc/self/stat');

function readUsage(pid: number): { cpuMs: number; memoryMb: number } | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    const residentKb = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    const cpuMs = (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
    return { cpuMs, memoryMb: Number(residentKb ?? 0) / 1024 };
  } catch {
    return undefined;
  }
}

/**
 * Calls `exceed` if a process passes a limit. Time spent waiting for other nodes is not its own.
 * Gives a function that ends the watch.
 */
export function watchUsage(
  pid: number,
  { timeoutMs, memoryMb }: Limits,
  isWaiting: () => boolean,
  exceed: (limit: 'time' | 'memory') => void,
): () => void {
  let wallMs = 0;
  const timer = setInterval(() => {
    if (!isWaiting()) wallMs += POLL_MS;
    const usage = CAN_WATCH_USAGE ? readUsage(pid) : { cpuMs: wallMs, memoryMb: 0 };
    if (usage && usage.memoryMb > memoryMb) exceed('memory');
    else if ((usage?.cpuMs ?? 0) > timeoutMs || wallMs > timeoutMs * WALL_FACTOR) exceed('time');
  }, POLL_MS);
  return () => clearInterval(timer);
}
