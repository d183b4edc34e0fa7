import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { packagePath } from '../../../core/index.js';
import { connect } from '../../../test/mcp.js';

// A comment `planted high:`, `planted medium:` or `planted <rule of check_contract_api>:` marks a
// bug on its line. Every other line is right, and `look-alike:` says why for those that seem wrong.
const CONTRACTS = packagePath('plugins/determinism/evaluation/fixtures/contracts');
const isSeverity = (label) => label === 'high' || label === 'medium';

const mcp = await connect();
afterAll(() => mcp.close());

function filesOf(name) {
  const root = path.join(CONTRACTS, name);
  const paths = readdirSync(root, { recursive: true }).filter((file) => /\.\w+$/.test(file));
  return Object.fromEntries(
    paths.map((file) => [file.replaceAll('\\', '/'), readFileSync(path.join(root, file), 'utf8')]),
  );
}

function plantedIn(files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((content, row) =>
      [...content.matchAll(/planted ([\w-]+):/g)].map(([, label]) => ({
        file,
        line: row + 1,
        label,
      })),
    ),
  );
}

const listed = (marks) =>
  [...new Set(marks.map(({ file, line, label }) => `${file}:${line} ${label}`))].sort();

async function seriousFindings(tool, files) {
  const { findings } = await mcp.call(tool, { files });
  return findings.filter(({ severity }) => severity !== 'low');
}

describe.each(readdirSync(CONTRACTS))('%s', (name) => {
  const files = filesOf(name);
  const planted = plantedIn(files);

  test('check_determinism finds each planted bug, and nothing else', async () => {
    const findings = await seriousFindings('check_determinism', files);
    expect(listed(findings.map((finding) => ({ ...finding, label: finding.severity })))).toEqual(
      listed(planted.filter(({ label }) => isSeverity(label))),
    );
    for (const { trace } of findings) expect(trace.length).toBeGreaterThan(0);
  });

  test('check_contract_api finds each planted misuse, and nothing else', async () => {
    const findings = await seriousFindings('check_contract_api', files);
    const misuses = findings.filter(({ rule }) => rule !== 'time-not-lclseqno');
    expect(listed(misuses.map((finding) => ({ ...finding, label: finding.rule })))).toEqual(
      listed(planted.filter(({ label }) => !isSeverity(label))),
    );
  });
});
