import { afterAll, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

const contract = (reply) => `const HotPocket = require('hotpocket-nodejs-contract');
new HotPocket.Contract().init(async (ctx) => {
  console.log(Date.now(), Math.random());
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) ${reply};
  }
});`;

test('a right contract has no finding, and the summary claims no proof', async () => {
  const source = contract('await user.send(await ctx.users.read(input))');
  const { findings, summary } = await mcp.call('check_contract_api', { source });
  expect(findings).toEqual([]);
  expect(summary).toMatch(/^No contract-API .* no proof/);
});

test('findings come worst first, with their place and the counts', async () => {
  const source = contract('user.send(String(ctx.users.read(input)))');
  const { findings, summary } = await mcp.call('check_contract_api', { source });
  expect(findings).toMatchObject([
    { rule: 'missing-await-read', severity: 'high', line: 5, column: 55 },
    { rule: 'missing-await-send', severity: 'medium', line: 5, column: 38 },
  ]);
  expect(summary).toMatch(/^2 potential contract-API issue\(s\): 1 high, 1 medium, 0 low\./);
});

test('a finding about the whole source has no position', async () => {
  const { findings } = await mcp.call('check_contract_api', { source: 'const x = 1;' });
  expect(findings).toMatchObject([
    { rule: 'missing-init', line: 0, column: 0, snippet: '(whole source)' },
  ]);
});

test('a comment with a reason suppresses a finding', async () => {
  const source = contract(
    'user.send(await ctx.users.read(input)) /* evernode-disable-line missing-await-send -- one reply a round */',
  );
  const { findings, summary } = await mcp.call('check_contract_api', { source });
  expect(findings).toEqual([]);
  expect(summary).toContain('1 suppressed');
});

test('source that does not parse is never called clean', async () => {
  const { findings } = await mcp.call('check_contract_api', { source: contract('await (') });
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'parse-error', severity: 'high' }),
  );
});
