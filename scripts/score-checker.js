// Scores the checker and its fixes on a file of labelled contracts.
// `--fixed file` saves the contracts that the fixes left clean, labelled safe, for score-simulator.js.
// Usage: node scripts/score-checker.js <cases.jsonl> [--fixed fixed.jsonl]
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createServer } from '../dist/index.js';

/** The causes that there are fixes for. */
const FIXABLE = /^(wall-clock-time|randomness|locale-timezone|sql-clock-random|race|npl-order)$/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fixed: { type: 'string' } },
});
const cases = readFileSync(positionals[0], 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const server = createServer({ env: { EVERNODE_MCP_LOG_LEVEL: 'error' } });

async function call(tool, input) {
  const result = await server.callTool(tool, input);
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

const rows = new Map();
function tally(name, id, holds) {
  const row = rows.get(name) ?? { total: 0, failing: [] };
  rows.set(name, { total: row.total + 1, failing: holds ? row.failing : [...row.failing, id] });
}

const isHigh = ({ severity }) => severity === 'high';
const fixedCases = [];
for (const labelled of cases) {
  const { id, files, entry, label, lines } = labelled;
  const { findings } = await call('check_determinism', { files, entry });
  const serious = findings.filter(({ severity }) => severity !== 'low');
  const fixes = await call('fix_contract', { files, entry, unsafe: true });
  if (label === 'safe') {
    tally('Safe, with no high or medium finding', id, serious.length === 0);
    tally('Safe, and left as it is', id, fixes.fixed.length === 0);
    continue;
  }
  const isLabelled = (finding) =>
    lines.some(({ file, line }) => finding.file === file && finding.line === line);
  tally('Breakers found on a labelled line', id, serious.some(isLabelled));
  tally('Breakers with a high finding', id, serious.some(isHigh));
  if (serious.length === 0 || !serious.every(({ rule }) => FIXABLE.test(rule))) continue;
  tally('Breakers of a fixable kind with an edit or a suggestion', id, fixes.fixed.length > 0);
  if (fixes.fixed.length === 0) continue;

  const fixed = { ...files, ...fixes.files };
  const again = await call('fix_contract', { files: fixed, entry, unsafe: true });
  const isClean = !fixes.remaining.some(isHigh);
  tally('Fixed, and then with no high finding', id, isClean);
  tally('Fixed, and unchanged by a second fix', id, again.fixed.length === 0);
  if (isClean)
    fixedCases.push(JSON.stringify({ ...labelled, label: 'safe', lines: [], files: fixed }));
}
await server.close();

for (const [name, { total, failing }] of [...rows].sort()) {
  console.log(
    `${name}: ${total - failing.length} of ${total}${failing.length > 0 ? `; not ${failing.join(', ')}` : ''}`,
  );
}
if (values.fixed) writeFileSync(values.fixed, `${fixedCases.join('\n')}\n`);
