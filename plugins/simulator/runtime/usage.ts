import { existsSync, readFileSync } from 'node:fs';

const POLL_MS = 100;
const MS_PER_TICK = 10;
/** How much longer than its CPU time a process may take, since the machine may be busy. */
const WALL_FACTOR = 6;

export interface Limits {
  timeoutMs: number;
  memoryMb: number;
  /** Leaves out the time of other threads, where only V8's compilers can be at work. */
  isMainThreadOnly?: boolean;
}

/** Where there is no /proc, time is wall time, and V8 bounds the heap instead. */
export const CAN_WATCH_USAGE = existsSync('/proc/self/stat');

function readUsage(
  pid: number,
  isMainThreadOnly = false,
): { cpuMs: number; memoryMb: number } | undefined {
  try {
    const fields = readFileSync(
      `/proc/${pid}${isMainThreadOnly ? `/task/${pid}` : ''}/stat`,
      'utf8',
    )
      .replace(/^.*\) /s, '')
      .split(' ');
    const residentKb = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    const cpuMs = (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
    return { cpuMs, memoryMb: Number(residentKb ?? 0) / 1024 };
  } catch {
    return undefined;
  }
}

export interface Progress {
  /** Time spent waiting for others is not a process's own. */
  isWaiting(): boolean;
  /** Whether it has taken up another job since the last call. Each job has the whole limit. */
  hasMovedOn?(): boolean;
}

/** Calls `exceed` if a process passes a limit. Gives a function that ends the watch. */
export function watchUsage(
  pid: number,
  { timeoutMs, memoryMb, isMainThreadOnly }: Limits,
  progress: Progress,
  exceed: (limit: 'time' | 'memory') => void,
): () => void {
  let wallMs = 0;
  let start = { cpuMs: 0, wallMs: 0 };
  const timer = setInterval(() => {
    if (!progress.isWaiting()) wallMs += POLL_MS;
    const usage = CAN_WATCH_USAGE
      ? readUsage(pid, isMainThreadOnly)
      : { cpuMs: wallMs, memoryMb: 0 };
    const cpuMs = usage?.cpuMs ?? 0;
    if (progress.hasMovedOn?.()) start = { cpuMs, wallMs };
    const isLate =
      cpuMs - start.cpuMs > timeoutMs || wallMs - start.wallMs > timeoutMs * WALL_FACTOR;
    if (usage && usage.memoryMb > memoryMb) exceed('memory');
    else if (isLate) exceed('time');
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}
