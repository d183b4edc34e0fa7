import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { audit } from './audit.js';
import { OZ } from './test-support/test-rule.js';

const KILL = 'function kill() public { selfdestruct(payable(msg.sender)); }';

describe('OpenZeppelin', () => {
  const require = createRequire(import.meta.url);

  test.each(['token/ERC20/ERC20', 'token/ERC721/ERC721', 'access/Ownable', 'access/AccessControl'])(
    '%s raises nothing, pasted or imported',
    async (file) => {
      const name = file.split('/').at(-1);
      const pasted = readFileSync(require.resolve(`${OZ}/${file}.sol`), 'utf8');
      expect(await audit({ source: pasted })).toMatchObject({ contracts: [name], findings: [] });
      const heir = `import "${OZ}/${file}.sol"; abstract contract Heir is ${name} {}`;
      expect(await audit({ source: heir })).toMatchObject({
        contracts: ['Heir'],
        findings: [],
        notes: [],
      });
    },
  );

  test.each([
    'governance/TimelockController',
    'access/extensions/AccessControlDefaultAdminRules',
    'token/ERC20/extensions/ERC20Wrapper',
  ])('%s raises nothing above low, pasted with or without its imports', async (file) => {
    const pasted = readFileSync(require.resolve(`${OZ}/${file}.sol`), 'utf8');
    const located = pasted.replace(/(?<=from ")\.[^"]+/g, (to) => posix.join(OZ, file, '..', to));
    for (const source of [pasted, located]) {
      const { findings } = await audit({ source });
      expect(findings.filter(({ severity }) => severity !== 'low')).toEqual([]);
    }
  });
});

test('gives the line of the fault and the way to it, whatever the encoding', async () => {
  const lines = [
    '\uFEFFpragma solidity /* très vieux */ 0.8.1;',
    'contract C {',
    '  /* 日本語 */ function end() internal { selfdestruct(payable(msg.sender)); }',
    '  function kill() external { end(); }',
    '}',
  ];
  const { findings, notes } = await audit({ source: lines.join('\r\n') });
  expect(findings).toMatchObject([{ function: 'kill', line: 3, column: 39, trace: [{ line: 4 }] }]);
  expect(notes).toEqual([
    expect.stringMatching(/does not compile with solc 0\.8.*different compiler version/),
  ]);
});

test('audits only the contract that is named, if there is one', async () => {
  const source = `contract A { ${KILL} } contract B {}`;
  expect((await audit({ source, contractName: 'b' })).findings).toEqual([]);
  expect((await audit({ source, contractName: 'A label' })).findings).toHaveLength(1);
});

test('names the imports that it could not read', async () => {
  const { notes } = await audit({ source: 'import "./Base.sol"; contract A is Base {}' });
  expect(notes.at(-1)).toContain('./Base.sol');
});

test.each([
  ['contract A { function f( }', /cannot be parsed.*\nSource\.sol:1:26: error/],
  ['// nothing here', /defines no contract/],
])('never calls %j clean', async (source, message) => {
  await expect(audit({ source })).rejects.toThrow(message);
});

test('ends on recursion, and says when a function is too large to follow', async () => {
  const doubling = Array.from(
    { length: 30 },
    (_, n) => `function f${n}() internal { f${n + 1}(); f${n + 1}(); }`,
  );
  const source = `contract A { ${doubling.join(' ')} function f30() internal { f0(); } function go() external { f0(); } ${KILL} }`;
  const { findings, notes } = await audit({ source });
  expect(notes).toEqual(['A.go is too large to follow, and was audited only in part.']);
  expect(findings).toHaveLength(1);
});
