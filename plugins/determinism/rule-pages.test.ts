import { afterAll, expect, test } from '@jest/globals';
import { contribute, definePlugin } from '../../core/index.js';
import { connect } from '../../test/mcp.js';
import { apiRules } from './api-rules/index.js';
import { API_RULES, defineRule, RULES } from './index.js';
import { flowRules } from './rules/index.js';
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
    /^# gps-fix\n.*gps\.locate is where this node stands\..*Vote on it\./s,
  );
});

test("a third party's API rule runs in check_contract_api alone", async () => {
  const rulesOf = async (tool) =>
    (await mcp.call(tool, { source: 'debugger;' })).findings.map(({ rule }) => rule);
  expect(await rulesOf('check_contract_api')).toContain('no-debugger');
  expect(await rulesOf('check_determinism')).not.toContain('no-debugger');
});

const inContract = (code) =>
  code.includes('hotpocket-nodejs-contract')
    ? code
    : `var fs = require('fs');
       new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {\n${code}});`;

async function findingsInExamples(tool, id, strict) {
  const examples = [...(await page(tool, id)).matchAll(/```js\n(.*?)```/gs)];
  const results = examples.map(([, code]) => mcp.call(tool, { source: inContract(code), strict }));
  return (await Promise.all(results)).map(({ findings }) => findings);
}

test.each([
  ...apiRules.map(({ id }) => [id, 'check_contract_api']),
  ...[...strictRules.map(({ id }) => id), 'invalid-suppression', 'unanalysed-code'].map((id) => [
    id,
    'check_determinism',
  ]),
])('the page of %s shows code that is reported, then code that is not', async (id, tool) => {
  const examples = await findingsInExamples(tool, id, true);
  expect(examples.map((found) => found.some(({ rule }) => rule === id))).toEqual([true, false]);
});

test.each(flowRules)(
  'the page of $id shows code that diverges, then code that agrees',
  async ({ id, severity }) => {
    const [wrong, right] = await findingsInExamples('check_determinism', id, false);
    expect(wrong).toContainEqual(expect.objectContaining({ rule: id, severity }));
    expect(right.filter((found) => found.severity !== 'low' || severity === 'low')).toEqual([]);
  },
);
