import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { createCluster } from '../../dist/simulator.js';
import { BIN, interleave, ROOT, timeMs } from '../measure.js';

const NODES = 3;
const CONTRACT = `
const fs = require('fs');
const HotPocket = require('hotpocket-nodejs-contract');

new HotPocket.Contract().init(async (ctx) => {
  let total = fs.existsSync('total.txt') ? Number(fs.readFileSync('total.txt', 'utf8')) : 0;
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      total += JSON.parse(await ctx.users.read(input)).amount;
      await user.send({ total });
    }
  }
  fs.writeFileSync('total.txt', String(total));
});`;
const ROUND = { inputs: [{ user: 'alice', data: { amount: 1 } }] };
const PRINT_PEAK = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";

async function measureRound(folder) {
  const empty = path.join(folder, 'empty.js');
  const startBare = () => once(spawn(process.execPath, [empty], { env: {} }), 'close');
  const cluster = await createCluster({ dir: folder, nodes: NODES });
  try {
    const [value, baseline] = await interleave(
      60,
      () => timeMs(() => cluster.round(ROUND)),
      () => timeMs(() => Promise.all(Array.from({ length: NODES }, startBare))),
    );
    const { verdict, summary } = cluster.report();
    if (verdict !== 'agreed') throw new Error(summary);
    return { value, baseline };
  } finally {
    await cluster.close();
  }
}

/** The peak memory of the `simulate` command, in MB. It exits with 0 only if the nodes agreed. */
async function peakMb(folder, rounds) {
  const scenario = { rounds: Array.from({ length: rounds }, () => ROUND) };
  writeFileSync(path.join(folder, 'scenario.json'), JSON.stringify(scenario));
  const args = ['--require', path.join(folder, 'peak.cjs'), BIN, 'simulate', folder];
  const { stderr } = await promisify(execFile)(process.execPath, args);
  return Number(stderr) / 1024;
}

async function usageOf(folder, executor, rounds) {
  const script = path.join(ROOT, 'bench', 'support', 'cluster-usage.js');
  const args = [script, folder, executor, rounds, JSON.stringify(ROUND)];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

export default async function* () {
  const folder = mkdtempSync(path.join(tmpdir(), 'evernode-bench-'));
  try {
    const files = { 'index.js': CONTRACT, 'empty.js': '', 'peak.cjs': PRINT_PEAK };
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
    yield {
      name: 'Simulator: a three-node round, against three bare Node processes',
      unit: 'ms',
      ...(await measureRound(folder)),
      atMost: 2,
    };
    const warm = await usageOf(folder, 'warm', 10_000);
    yield {
      name: 'Warm executor: three-node rounds on one core, against processes',
      unit: 'rounds/s',
      value: warm.perSecond,
      baseline: (await usageOf(folder, 'process', 60)).perSecond,
      atLeast: 25,
    };
    yield {
      name: 'Warm executor: memory after 10,000 rounds, against 1,000',
      unit: 'MB',
      ...{ value: warm.lateMb, baseline: warm.earlyMb, atMost: 1.2 },
    };
    const [value, baseline] = await interleave(
      3,
      () => peakMb(folder, 100),
      () => peakMb(folder, 10),
    );
    yield {
      name: 'Simulator: peak memory for 100 rounds, against 10',
      unit: 'MB',
      ...{ value, baseline, atMost: 1.2 },
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
