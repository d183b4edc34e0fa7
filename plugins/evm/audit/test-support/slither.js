#!/usr/bin/env node
// Stands in for `slither Source.sol --json -`, and answers as its "JSON output" page describes.
import { existsSync, readFileSync } from 'node:fs';

const [file, ...flags] = process.argv.slice(2);
const source = readFileSync(file, 'utf8');
const imported = /import "(.*?)"/.exec(source)?.[1];

const at = (filename_relative, ...lines) => ({ filename_relative, lines, starting_column: 5 });
const inside = (parent) => ({ type_specific_fields: { parent } });
const open = { type: 'function', name: 'open', ...inside({ type: 'contract', name: 'Door' }) };
const detection = (check, impact, name) => ({
  check,
  impact,
  confidence: 'Medium',
  description: `Door.open() is at fault:\n\t- ${check}\n`,
  elements: [
    { ...open, source_mapping: at(name, 2, 3, 4) },
    { type: 'node', name: 'require(…)', source_mapping: at(name, 3), ...inside(open) },
  ],
});

function reply() {
  if (flags.join(' ') !== '--json -' || (imported && !existsSync(imported)))
    return { success: false, error: 'Invalid compilation', results: {} };
  if (source.includes('unsupported')) return { success: false, error: 'No solc', results: {} };
  if (!source.includes('tx.origin')) return { success: true, error: null, results: {} };
  const detectors = [
    detection('tx-origin', 'Medium', file),
    detection('naming-convention', 'Informational', file),
    detection('assembly', 'Low', '@openzeppelin/contracts/utils/Context.sol'),
  ];
  return { success: true, error: null, results: { detectors } };
}

if (source.includes('crash')) throw new Error('no report');
process.stdout.write(JSON.stringify(reply()));
process.exitCode = source.includes('tx.origin') ? 255 : 0;
