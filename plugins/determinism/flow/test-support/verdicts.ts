import { describe, expect, test } from '@jest/globals';
import { check } from '../../check.js';
import { flowRules } from '../../rules/index.js';

/** A contract whose function has `ctx`, a `user`, that user's `msg`, `fs` and `save`. Line 1 stays line 1. */
export function contract(body) {
  return (
    "const fs = require('fs'); const save = (value) => fs.writeFileSync('state.json', JSON.stringify(value)); " +
    "new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => { " +
    'const [user] = ctx.users.list(); const msg = JSON.parse(await ctx.users.read(user.inputs[0])); ' +
    `${body}\n}, 'json', true);`
  );
}

/** Checks a contract's body, or a project whose index.js is such a body. */
export async function findingsOf(code) {
  const files = typeof code === 'string' ? { 'index.js': code } : code;
  const project = { ...files, 'index.js': contract(files['index.js']) };
  return (await check({ files: project, entry: 'index.js' }, flowRules)).findings;
}

/** The high and medium findings, as `high wall-clock-time`. */
export async function verdictsOf(code) {
  const serious = (await findingsOf(code)).filter(({ severity }) => severity !== 'low');
  return [...new Set(serious.map(({ severity, rule }) => `${severity} ${rule}`))];
}

/** Defines a test for each named body: `diverges` must give `verdict` alone, and `agrees` none. */
export function testFlows(title, verdict, { diverges = {}, agrees = {} }) {
  describe(title, () => {
    for (const [name, code] of Object.entries(diverges)) {
      test(`diverges: ${name}`, async () => expect(await verdictsOf(code)).toEqual([verdict]));
    }
    for (const [name, code] of Object.entries(agrees)) {
      test(`agrees: ${name}`, async () => expect(await verdictsOf(code)).toEqual([]));
    }
  });
}
