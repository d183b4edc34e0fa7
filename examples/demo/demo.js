// The main job, through a real MCP client: generate a contract, plant a clock bug, catch it, watch
// it fork three nodes, and fix it. Then hide one three commands deep, and let the search find it.
// Exits 1 if any step does not go that way.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const BIN = fileURLToPath(new URL('../../dist/bin.js', import.meta.url));
const ENTRY = 'src/index.js';
const CONTRACT = 'src/contract.js';
const ROUNDS = [{ inputs: [{ user: 'alice', data: { cmd: 'increment' } }] }];
const ADMIN = `ed${'ad'.repeat(32)}`;

const client = new Client({ name: 'demo', version: '1' });
const args = [BIN, '--plugin', 'simulator'];
await client.connect(new StdioClientTransport({ command: process.execPath, args }));

async function call(name, input) {
  const { isError, content, structuredContent } = await client.callTool(
    { name, arguments: input },
    undefined,
    { timeout: 600_000 },
  );
  assert.ok(!isError, content[0].text);
  return structuredContent;
}

const step = (title) => console.log(`\n${title}`);
const show = (text) => console.log(text.replace(/^/gm, '   '));

function withLine(files, line, anchor = 'state.count += by;') {
  assert.ok(files[CONTRACT].includes(anchor));
  show(`+ ${line}`);
  return { ...files, [CONTRACT]: files[CONTRACT].replace(anchor, `${anchor}\n${line}`) };
}

async function check(files) {
  const { findings, summary } = await call('check_determinism', { files, entry: ENTRY });
  const serious = findings.filter(({ severity }) => severity !== 'low');
  if (serious.length === 0) show(summary);
  for (const { severity, rule, file, line, why, fix, trace } of serious) {
    show(`${severity} ${rule} at ${file}:${line}\n${why}`);
    for (const hop of trace) show(`  ${hop.file}:${hop.line}  ${hop.note}`);
    show(`Fix: ${fix}`);
  }
  return serious.map(({ rule }) => rule);
}

async function simulate(files) {
  const report = await call('simulate_cluster', { files, entry: ENTRY, nodes: 3, rounds: ROUNDS });
  show(`${report.verdict}: ${report.summary}`);
  if (report.divergence) show(report.divergence.diff.trimEnd());
  return report.verdict;
}

async function fuzz(files) {
  const withoutScenario = { ...files, 'scenario.json': undefined };
  const report = await call('fuzz_contract', { files: withoutScenario, runs: 20_000 });
  for (const { user, data } of report.scenario?.rounds.flatMap(({ inputs = [] }) => inputs) ?? [])
    show(`${user === ADMIN ? 'the admin' : user} sends ${JSON.stringify(data)}`);
  show(`${report.verdict}, after ${report.ledgers} ledgers: ${report.summary}`);
  return report.verdict;
}

try {
  step('1. Generate a contract');
  const { files } = await call('generate_contract', { template: 'blank', name: 'counter' });
  show(`${Object.keys(files).length} files; the commands are in ${CONTRACT}`);

  step('2. Plant a clock bug');
  const broken = withLine(files, 'state.changedAt = Date.now();');

  step('3. The checker catches it, without running it');
  assert.deepEqual(await check(broken), ['wall-clock-time']);

  step('4. The simulator shows it forking three nodes');
  assert.equal(await simulate(broken), 'diverged');

  step('5. Fix it with a value that every node agrees on');
  const fixed = withLine(files, 'state.changedAt = ledger;');
  assert.deepEqual(await check(fixed), []);
  assert.equal(await simulate(fixed), 'agreed');

  step('6. Hide a clock bug three commands deep in a voting contract');
  const voting = await call('generate_contract', {
    template: 'voting',
    name: 'poll',
    admin: ADMIN,
  });
  const bug = 'if (yes > no) return { id, leadsAt: Date.now() };';
  const hidden = withLine(voting.files, bug, "status === 'open' ? null : hasWon;");

  step('7. The search finds it, with no scenario');
  assert.equal(await fuzz(hidden), 'diverged');
} finally {
  await client.close();
}
