// Runs rounds on a three-node cluster, and prints the CPU time that it and all its processes took,
// with their resident memory after 1,000 rounds and at the end. It reads /proc, so it needs Linux.
// Usage: node cluster-usage.js <folder> <executor> <rounds> <round as JSON>
import { readFileSync } from 'node:fs';
import { createCluster } from '../../dist/simulator.js';
import { residentMb } from '../measure.js';

const MS_PER_TICK = 10;
const [dir, executor, count, round] = process.argv.slice(2);

/** Its own, and that of the children that have ended. */
function cpuMs() {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
}

const start = cpuMs();
const cluster = await createCluster({ dir, executor, nodes: 3 });
let earlyMb;
for (let done = 1; done <= count; done++) {
  await cluster.round(JSON.parse(round));
  if (done === 1000) earlyMb = residentMb(process.pid);
}
const lateMb = residentMb(process.pid);
const { verdict, summary, fallback } = cluster.report();
await cluster.close();
if (verdict !== 'agreed' || fallback) throw new Error(fallback ?? summary);
console.log(JSON.stringify({ perSecond: (count * 1000) / (cpuMs() - start), earlyMb, lateMb }));
