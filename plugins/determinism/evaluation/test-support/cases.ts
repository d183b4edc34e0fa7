import { readFileSync } from 'node:fs';
import { packagePath } from '../../../../core/index.js';
import { check } from '../../check.js';
import { flowRules } from '../../rules/index.js';

export function casesIn(name) {
  const text = readFileSync(packagePath('test/fixtures', name), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export async function seriousFindings({ files, entry }) {
  return (await check({ files, entry }, flowRules)).findings.filter(
    ({ severity }) => severity !== 'low',
  );
}
