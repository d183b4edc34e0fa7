import { afterAll, describe, expect, test } from '@jest/globals';
import { contribute, definePlugin } from '../../core/index.js';
import { connect } from '../../test/mcp.js';
import { apiRules } from './api-rules/index.js';
import { API_RULES, defineRule, RULES } from './index.js';
import { strictRules } from './rules/strict/index.js';

const noDebugger = defineRule({
  id: 'no-debugger',
  severity: 'medium',
  why: 'A debugger statement was left in.',
  fix: 'Remove it.',
  page: '# no-debugger\n\nOur own words.\n',
  visitor: (context) => ({ DebuggerStatement: (node) => context.report({ node }) }),
});

const gpsFix = defineRule({
  id: 'gps-fix',
  severity: 'high',
  why: '{{source}} is where this node stands.',
  fix: 'Vote on it.',
  sources: [{ call: 'gps.locate' }],
});

const plugin = definePlugin({
  id: 'house-rules',
  apiVersion: 1,
  needs: ['determinism'],
  contributes: [contribute(API_RULES, noDebugger), contribute(RULES, gpsFix)],
});

const mcp = await connect({ plugins: [plugin] });
afterAll(() => mcp.close());

async function page(tool, id) {
  const { contents } = await mcp.client.readResource({ uri: `evernode://rules/${tool}/${id}` });
  return contents[0].text;
}

test('every built-in rule has a written page', async () => {
  const { resources } = await mcp.client.listResources();
  const pages = resources.filter(({ uri }) => uri.startsWith('evernode://rules/'));
  const names = pages.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['wall-clock-time', 'parse-error', 'missing-init']));
  for (const { uri, name, mimeType } of pages) {
    if ([noDebugger.id, gpsFix.id].includes(name)) continue;
    const [{ text }] = (await mcp.client.readResource({ uri })).contents;
    expect([name, mimeType, text.includes('```')]).toEqual([name, 'text/markdown', true]);
  }
});

test("a third party's page is served, or made from its rule", async () => {
  expect(await page('check_contract_api', 'no-debugger')).toBe(noDebugger.page);
  expect(await page('check_determinism', 'gps-fix')).toMatch(
    /^# gps-fix\n.*The value is where this node stands\..*Vote on it\./s,
  );
});

test("a third party's API rule runs in check_contract_api alone", async () => {
  const rulesOf = async (tool) =>
    (await mcp.call(tool, { source: 'debugger;' })).findings.map(({ rule }) => rule);
  expect(await rulesOf('check_contract_api')).toContain('no-debugger');
  expect(await rulesOf('check_determinism')).not.toContain('no-debugger');
});

describe.each([
  ...apiRules.map(({ id }) => [id, 'check_contract_api']),
  ...strictRules.map(({ id }) => [id, 'check_determinism']),
])('the page of %s', (id, tool) => {
  const inContract = (code) =>
    code.includes('hotpocket-nodejs-contract')
      ? code
      : `new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {\n${code}});`;

  test('shows code that is reported, then code that is not', async () => {
    const verdicts = [];
    for (const [, code] of (await page(tool, id)).matchAll(/```js\n(.*?)```/gs)) {
      const { findings } = await mcp.call(tool, { source: inContract(code), strict: true });
      verdicts.push(findings.some(({ rule }) => rule === id));
    }
    expect(verdicts).toEqual([true, false]);
  });
});
