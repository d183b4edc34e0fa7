// Scores the simulator on a file of labelled contracts, and prints the ids by label and result.
// Usage: node scripts/score-simulator.js <cases.jsonl> [--rounds 4] [--seed 1]
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createCluster } from '../dist/simulator.js';

/** These reach outside the node, which the simulator blocks or leaves to the scenario. */
const NOT_SIMULATED = ['network', 'child-process', 'outside-state'];
const NATIVE_MODULES = path.join(import.meta.dirname, '..', 'test', 'native', 'node_modules');
const HAS_SQLITE = existsSync(path.join(NATIVE_MODULES, 'sqlite3/build/Release/node_sqlite3.node'));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '4' }, seed: { type: 'string', default: '1' } },
});

const exchange = (user, amount) =>
  ['add', 'get'].map((type) => ({
    user,
    data: { type, name: 'Zoë', amount, text: 'hello world', items: ['b', 'ä', 'Z', 'a'] },
  }));

const rounds = Array.from({ length: Number(values.rounds) }, (_, round) => ({
  inputs: [...exchange('alice', 25 + round), ...exchange('bob', 150 + round)],
}));

/** The verdict, or `located` for a divergence whose causes include a labelled line. */
async function judge({ files, entry, lines }) {
  const needsSqlite = Object.values(files).some((text) => /['"]sqlite3['"]/.test(text));
  if (needsSqlite && !HAS_SQLITE) return 'skipped';
  const moduleFolders = needsSqlite ? [NATIVE_MODULES] : [];
  const cluster = await createCluster({ files, entry, moduleFolders, seed: Number(values.seed) });
  try {
    for (const round of rounds) {
      const { status } = await cluster.round(round);
      if (status === 'diverged' || cluster.hasStopped) break;
    }
    const { verdict, divergence } = cluster.report();
    const isLocated = divergence?.causes.some((cause) =>
      lines.some(({ file, line }) => cause.file === file && cause.line === line),
    );
    return isLocated ? 'located' : verdict;
  } finally {
    await cluster.close();
  }
}

const score = { breaker: {}, safe: {} };
for (const line of readFileSync(positionals[0], 'utf8').trim().split('\n')) {
  const labelled = JSON.parse(line);
  if (NOT_SIMULATED.includes(labelled.class)) continue;
  const result = await judge(labelled);
  (score[labelled.label][result] ??= []).push(labelled.id);
}
for (const [label, results] of Object.entries(score)) {
  for (const [result, ids] of Object.entries(results)) console.error(label, result, ids.length);
}
console.log(JSON.stringify(score));
