// Searches each template, with faults on, on 3 and on 5 nodes. Exits 1 unless all are `agreed`.
//   node scripts/fuzz-templates.js [--ledgers 10000] [template...]
import { parseArgs } from 'node:util';
import { createServer } from '../dist/index.js';
import { fuzz } from '../dist/simulator.js';

const { values, positionals } = parseArgs({
  options: { ledgers: { type: 'string', default: '10000' } },
  allowPositionals: true,
});
const wanted = Number(values.ledgers);
const server = createServer({ env: {}, useWorkers: false });
const call = async (tool, args) => (await server.callTool(tool, args)).structuredContent;
const { templates } = await call('list_templates', {});

console.log('| Template | Nodes | Ledgers | Lines run | Verdict |\n|---|---|---|---|---|');
for (const template of positionals.length > 0 ? positionals : templates) {
  const { files } = await call('generate_contract', { template });
  for (const nodes of [3, 5]) {
    let ledgers = 0;
    let report = { verdict: 'agreed' };
    for (let seed = 1; ledgers < wanted && report.verdict === 'agreed'; seed++) {
      report = await fuzz({
        files,
        nodes,
        seed,
        runs: Math.max(50, Math.ceil((wanted - ledgers) / 1.5)),
      });
      ledgers += report.ledgers;
    }
    const { verdict, summary, coverage } = report;
    const lines = `${coverage.covered} of ${coverage.total}`;
    console.log(`| ${[template, nodes, ledgers, lines, verdict].join(' | ')} |`);
    if (verdict === 'agreed') continue;
    console.error(summary);
    process.exitCode = 1;
  }
}
await server.close();
