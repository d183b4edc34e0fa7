import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { lazy, packagePath } from '../../../core/index.js';
import { audit } from './audit.js';

// Whole contracts, as people write them. One that is marked `@custom:finding <rule>` must raise
// that rule as high or medium, and one with no mark must raise nothing above low.
describe.each(['vulnerable', 'safe', 'mixed'])('%s.sol', (file) => {
  const source = readFileSync(packagePath(`plugins/evm/audit/cases/${file}.sol`), 'utf8');
  const audited = lazy(() => audit({ source }));
  const cases = [...source.matchAll(/^(?:\/\/\/ @custom:finding (\S+)\n)?contract (\w+)/gm)];

  test('compiles, and is followed to its end', async () => {
    expect((await audited()).notes).toEqual([]);
  });

  test.each(cases.map(([, rule, name]) => [name, rule]))('%s', async (name, rule) => {
    const raised = (await audited()).findings
      .filter(({ contract, severity }) => contract === name && severity !== 'low')
      .map((finding) => finding.rule);
    expect(raised).toEqual(rule ? expect.arrayContaining([rule]) : []);
  });
});
