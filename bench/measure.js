import { readFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');
export const BIN = path.join(ROOT, 'dist', 'bin.js');

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.length >> 1;
  return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
}

export async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Samples each measurement in turn, so that a busy moment hits all alike. Gives their medians. */
export async function interleave(rounds, ...measurements) {
  const samples = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure());
  }
  return samples.map(median);
}

/** The memory of a process and its children. It reads /proc, so it needs Linux. */
export function residentMb(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [pid, ...children]
    .map((each) => /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${each}/status`, 'utf8'))[1])
    .reduce((sum, kb) => sum + kb / 1024, 0);
}
