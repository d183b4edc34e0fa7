// Measures settlement on the local Xahau. Exits 1 on a violation, or on a mutant that survives.
//   node scripts/fuzz-money.js search [--ledgers 10000] [--nodes 3,5] [--seed 1] [template...]
//   node scripts/fuzz-money.js mutants [--runs 1500] [--seed 1] [word of a name...]
//   node scripts/fuzz-money.js latency [--payouts 20]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createServer } from '../dist/index.js';
import { createCluster, fuzz } from '../dist/simulator.js';

const ACCOUNT = 'rPT1Sjq2YGrBMTttX4GZHjKu9dyfzbpAYe';
const PAYEE = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const TEMPLATES = [
  'escrow',
  'subscription',
  'payment_splitter',
  'streaming_payment',
  'multisig_treasury',
];

const LEDGERS_PER_RUN = 3;

const option = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  options: {
    ledgers: option('10000'),
    nodes: option('3,5'),
    seed: option('1'),
    runs: option('1500'),
    payouts: option('20'),
  },
  allowPositionals: true,
});
const [mode, ...chosen] = positionals;
const server = createServer({ env: {}, useWorkers: false });
const call = async (tool, args) => (await server.callTool(tool, args)).structuredContent;
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

async function settled(template) {
  const contract = await call('generate_contract', { template });
  const settlement = await call('generate_settlement', {
    template,
    cluster_account: ACCOUNT,
    limit_drops: 50_000_000,
    servers: ['a', 'b', 'c'].map((name) => `https://${name}.example`),
  });
  return { ...contract.files, ...settlement.files };
}

let toldAt = performance.now();
function onProgress({ runs, ledgers }) {
  if (performance.now() - toldAt < 60_000) return;
  toldAt = performance.now();
  console.error(`${runs} runs, ${ledgers} ledgers`);
}

async function search() {
  row('Template', 'Nodes', 'Ledgers', 'Verdict');
  for (const template of chosen.length > 0 ? chosen : TEMPLATES) {
    const files = await settled(template);
    for (const nodes of values.nodes.split(',').map(Number)) {
      let ledgers = 0;
      let report = { verdict: 'agreed' };
      for (
        let seed = Number(values.seed);
        ledgers < values.ledgers && report.verdict === 'agreed';
        seed++
      ) {
        const runs = Math.ceil((values.ledgers - ledgers) / LEDGERS_PER_RUN);
        report = await fuzz({ files, nodes, seed, runs, onProgress });
        ledgers += report.ledgers;
      }
      row(template, nodes, ledgers, report.verdict);
      if (report.verdict === 'agreed') continue;
      console.error(report.summary, JSON.stringify(report.scenario));
      process.exitCode = 1;
    }
  }
}

async function mutants() {
  row('Mutant', 'Verdict', 'Invariant', 'Runs');
  const all = JSON.parse(readFileSync(new URL('money-mutants.json', import.meta.url), 'utf8'));
  for (const { name, template, file, from, to } of all) {
    if (chosen.length > 0 && !chosen.some((word) => name.includes(word))) continue;
    const files = await settled(template);
    if (!files[file].includes(from)) throw new Error(`"${name}" no longer fits ${file}.`);
    // Without the scenario's expectations, only an invariant can catch it.
    const scenario = JSON.parse(files['scenario.json'], (key, value) =>
      key.startsWith('expect') ? undefined : value,
    );
    const changes = {
      [file]: files[file].replace(from, to),
      'scenario.json': JSON.stringify(scenario),
    };
    const report = await fuzz({
      files: { ...files, ...changes },
      seed: Number(values.seed),
      nodes: 3,
      runs: Number(values.runs),
    });
    row(name, report.verdict, report.violation?.invariant ?? '', report.runs);
    if (report.verdict !== 'violated') process.exitCode = 1;
  }
}

/** From the ledger that takes a withdrawal to the one after which Xahau shows its payment. */
async function timePayouts(files, nodes, lost) {
  const cluster = await createCluster({ files, nodes, executor: 'warm' });
  let draws = 0;
  const isLost = () => createHash('sha256').update(`${draws++}`).digest()[0] < lost * 256;
  const round = (fields) =>
    cluster.round({ ...fields, inputsLost: cluster.nodes.map(({ id }) => id).filter(isLost) });
  const xahau = { fund: [{ account: PAYEE }], deposit: [{ drops: 10 ** 9, user: 'ann' }] };
  await cluster.round({ services: { xahau }, idle: 10 });
  const times = [];
  while (times.length < values.payouts) {
    const data = { cmd: 'withdraw', destination: PAYEE, drops: 1_000_000 };
    await round({ inputs: [{ user: 'ann', data }] });
    let ledgers = 1;
    for (; cluster.readService('xahau').payments.length === times.length; ledgers++) await round();
    times.push(ledgers);
    while (JSON.parse(cluster.readState('state.json')).settlement.inFlight) await round();
  }
  await cluster.close();
  return times.sort((a, b) => a - b);
}

async function latency() {
  row('Nodes', 'Reports lost', 'Median ledgers', 'Most');
  const files = await settled('escrow');
  for (const nodes of [3, 5]) {
    for (const lost of [0, 0.3]) {
      const times = await timePayouts(files, nodes, lost);
      row(nodes, `${lost * 100}%`, times[times.length >> 1], times.at(-1));
    }
  }
}

const run = { search, mutants, latency }[mode];
if (!run) throw new Error('Give search, mutants or latency.');
await run();
await server.close();
