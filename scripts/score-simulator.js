// Scores the simulator on a file of labelled contracts, and prints the ids by label and result.
// Each case runs warm, and `--compare n` runs every nth on processes too. It exits with 1 if the two
// differ in any round's status, the verdict, or a cause.
// Usage: node scripts/score-simulator.js <cases.jsonl> [--rounds 4] [--seed 1] [--compare 1]
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { createCluster } from '../dist/simulator.js';

/** These reach outside the node, which the simulator blocks or leaves to the scenario. */
const NOT_SIMULATED = ['network', 'child-process', 'outside-state'];
const NATIVE_MODULES = path.join(import.meta.dirname, '..', 'test', 'native', 'node_modules');
const HAS_SQLITE = existsSync(path.join(NATIVE_MODULES, 'sqlite3/build/Release/node_sqlite3.node'));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '4' },
    seed: { type: 'string', default: '1' },
    compare: { type: 'string' },
  },
});
const seed = Number(values.seed);

const exchange = (user, amount) =>
  ['add', 'get'].map((type) => ({
    user,
    data: { type, name: 'Zoë', amount, text: 'hello world', items: ['b', 'ä', 'Z', 'a'] },
  }));

const usualRounds = Array.from({ length: Number(values.rounds) }, (_, round) => ({
  inputs: [...exchange('alice', 25 + round), ...exchange('bob', 150 + round)],
}));

const needsSqlite = ({ files }) =>
  Object.values(files).some((text) => /['"]sqlite3['"]/.test(text));

async function play(labelled, executor) {
  const { files, entry, witness: { rounds = usualRounds, ...setup } = {} } = labelled;
  delete setup.version;
  const moduleFolders = needsSqlite(labelled) ? [NATIVE_MODULES] : [];
  const cluster = await createCluster({ files, entry, moduleFolders, seed, executor, ...setup });
  try {
    for (const round of rounds) {
      const { status } = await cluster.round(round);
      if (status === 'diverged' || cluster.hasStopped) break;
    }
    return cluster.report();
  } finally {
    await cluster.close();
  }
}

/** The verdict, or `located` for a divergence whose causes include a labelled line. */
function resultOf({ verdict, divergence }, { lines }) {
  const isLocated = divergence?.causes.some((cause) =>
    lines.some(({ file, line }) => cause.file === file && cause.line === line),
  );
  return isLocated ? 'located' : verdict;
}

const essenceOf = ({ verdict, rounds, divergence, problems }) => ({
  verdict,
  rounds: rounds.map(({ status, nodes }) => [status, ...nodes].join(' ')),
  causes: divergence?.causes.map(({ source, file, line }) => `${source} ${file}:${line}`),
  problems: problems.map(({ kind, line }) => `${kind} ${line}`),
});

const score = { breaker: {}, safe: {}, executors: {} };
const count = (group, result, id) => (score[group][result] ??= []).push(id);
const cases = readFileSync(positionals[0], 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((labelled) => !NOT_SIMULATED.includes(labelled.class));

for (const [index, labelled] of cases.entries()) {
  const { id, label } = labelled;
  if (needsSqlite(labelled) && !HAS_SQLITE) {
    count(label, 'skipped', id);
    continue;
  }
  const report = await play(labelled, 'warm');
  count(label, resultOf(report, labelled), id);
  if (report.fallback) {
    count('executors', 'fell back', `${id}: ${report.fallback}`);
  } else if ((index + seed) % values.compare === 0) {
    const [warm, truth] = [report, await play(labelled, 'process')].map(essenceOf);
    if (isDeepStrictEqual(warm, truth)) count('executors', 'same', id);
    else count('executors', 'different', { id, warm, truth });
  }
}
for (const [group, results] of Object.entries(score)) {
  for (const [result, ids] of Object.entries(results)) console.error(group, result, ids.length);
}
console.log(JSON.stringify(score));
process.exitCode = score.executors.different ? 1 : 0;
