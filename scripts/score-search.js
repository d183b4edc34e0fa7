// Scores the search on labelled contracts and on the templates, and exits 1 if a case is missed.
// Usage: node scripts/score-search.js [<file.jsonl> | templates]… [--seconds 20] [--runs n]
//        [--safe-runs n] [--seed 1] [--only id,id]
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fuzz, simulate, userKey } from '../dist/simulator.js';

const ROOT = path.join(import.meta.dirname, '..');
const SETS = ['cases', 'invariants', 'styles', 'more-styles'].map((name) =>
  path.join(ROOT, 'test/fixtures/search', `${name}.jsonl`),
);
const OWN_COMMANDS = 'src/contract.js';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: text, runs: text, 'safe-runs': text, seed: text, only: text },
});
const numberOf = (name) => (values[name] === undefined ? undefined : Number(values[name]));
const isChosen = (id) => values.only?.split(',').includes(id) ?? true;

/** Gives the report, and how long it took until the find was confirmed. */
async function search(contract, isSafe) {
  const runs = (isSafe ? numberOf('safe-runs') : undefined) ?? numberOf('runs');
  const startedAt = performance.now();
  const report = await fuzz({
    ...contract,
    runs,
    seconds: numberOf('seconds'),
    seed: numberOf('seed'),
    lcov: true,
  });
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  return { report, cost: `${report.runs} runs, ${report.ledgers} ledgers, ${seconds} s` };
}

const lengthOf = ({ rounds }) => ({
  rounds: rounds.length,
  inputs: rounds.flatMap(({ inputs = [] }) => inputs).length,
});

/** What is wrong with the scenario of a find. */
async function faultsOfScenario({ verdict, scenario }, contract, { witness, witnessLength }) {
  if (!scenario) return [];
  const replayed = await simulate({ ...contract, ...scenario });
  const [found, known] = [lengthOf(scenario), witnessLength ?? lengthOf(witness)];
  const isLong = found.rounds > 2 * known.rounds || found.inputs > 2 * known.inputs;
  return [
    replayed.verdict !== verdict && `replays as ${replayed.verdict}`,
    isLong &&
      `${found.rounds} rounds and ${found.inputs} inputs, against ${known.rounds} and ${known.inputs}`,
  ];
}

const tally = {};
function note(group, id, verdict, cost, faults) {
  const wrong = faults.filter(Boolean);
  tally[group] ??= { passed: 0, of: 0 };
  tally[group].of++;
  if (wrong.length === 0) tally[group].passed++;
  else process.exitCode = 1;
  console.error(
    wrong.length ? 'MISS' : 'ok  ',
    id.padEnd(26),
    verdict.padEnd(12),
    cost,
    ...wrong.map((each) => `; ${each}`),
  );
}

async function scoreCase(set, labelled) {
  const { id, files, entry, label, lines, fault, probe } = labelled;
  const { report, cost } = await search({ files, entry }, label === 'safe');
  const { verdict, divergence, coverage } = report;
  const isLocated = divergence?.causes.some((cause) =>
    lines.some(({ file, line }) => cause.file === file && cause.line === line),
  );
  const isUnreached = coverage.uncovered.some(
    ({ file, line, endLine }) => file === probe.file && line <= probe.line && probe.line <= endLine,
  );
  const faults =
    label === 'safe'
      ? [verdict === 'diverged' && 'false alarm', isUnreached && 'the look-alike line never ran']
      : [verdict === 'diverged' ? !fault && !isLocated && 'at another line' : 'not found'];
  note(`${set} ${label}`, id, verdict, cost, [
    ...faults,
    ...(await faultsOfScenario(report, { files, entry }, labelled)),
  ]);
}

async function scoreInvariant(set, labelled) {
  const { id, files, entry, invariant, mended } = labelled;
  const { report, cost } = await search({ files, entry }, false);
  note(`${set} broken`, id, report.verdict, cost, [
    report.violation?.invariant !== invariant && `${invariant} was not broken`,
    ...(await faultsOfScenario(report, { files, entry }, labelled)),
  ]);
  const twin = await search({ files: { ...files, ...mended }, entry }, true);
  const { verdict } = twin.report;
  note(`${set} mended`, `${id} mended`, verdict, twin.cost, [
    verdict !== 'agreed' && 'false alarm',
  ]);
}

function call(tool, input) {
  const args = [path.join(ROOT, 'dist/bin.js'), 'call', tool, JSON.stringify(input)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

/** They are no command: they run on the state of an earlier version, which no input makes. */
function isInMigrations(source, line) {
  const lines = source.split('\n');
  const start = lines.indexOf('  migrations: {');
  return start >= 0 && line > start && line <= lines.indexOf('  },', start);
}

async function scoreTemplates() {
  for (const name of call('list_templates', {}).templates.filter((each) => isChosen(each))) {
    const { files } = call('generate_contract', {
      template: name,
      name: 'app',
      admin: userKey('owner'),
    });
    delete files['scenario.json'];
    const { report, cost } = await search({ files }, true);
    const counts = report.lcov.split(`SF:${OWN_COMMANDS}\n`)[1].split('end_of_record')[0];
    const all = [...counts.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, hits]) => [+line, +hits]);
    const lines = all.filter(([line]) => !isInMigrations(files[OWN_COMMANDS], line));
    const missed = lines.filter(([, hits]) => hits === 0).map(([line]) => line);
    const [covered, total] = [lines.length - missed.length, lines.length];
    const reach = `${covered} of ${total} lines (${all.length} with migrations), ${cost}`;
    note('templates', name, report.verdict, reach, [
      covered / total < 0.9 && `not from ${missed.join(', ')}`,
    ]);
  }
}

for (const set of positionals.length > 0 ? positionals : [...SETS, 'templates']) {
  if (set === 'templates') await scoreTemplates();
  for (const line of set === 'templates' ? [] : readFileSync(set, 'utf8').trim().split('\n')) {
    const labelled = JSON.parse(line);
    const score = labelled.invariant ? scoreInvariant : scoreCase;
    if (isChosen(labelled.id)) await score(path.parse(set).name, labelled);
  }
}
console.log(JSON.stringify(tally));
