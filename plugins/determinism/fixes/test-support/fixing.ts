import { describe, expect, test } from '@jest/globals';
import { apiRules } from '../../api-rules/index.js';
import { flowRules } from '../../rules/index.js';
import { fix } from '../fix.js';

/** `top` stands above the contract function, in which `body` has `ctx`, `user`, `msg` and `save`. */
export const contract = (body, top = '') => `const fs = require('fs');
const save = (value) => fs.writeFileSync('state.json', JSON.stringify(value));
${top}
new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {
  if (ctx.readonly) return;
  const [user] = ctx.users.list();
  const msg = JSON.parse(fs.readFileSync('msg.json'));
  ${body}
}, 'json', true);
`;

/** Fixes a body, a pair of a body and what is above it, or a project. `text` is all its files afterwards. */
export async function fixing(code, unsafe = false) {
  const isProject = typeof code === 'object' && !Array.isArray(code);
  const files = isProject ? code : { 'index.js': contract(...[code].flat()) };
  const result = await fix({ files, unsafe }, { rules: flowRules, apiRules });
  const after = { ...files, ...result.files };
  return { ...result, after, text: Object.values(after).join('\n') };
}

async function expectFixed(code, parts, unsafe) {
  const { text, remaining, after } = await fixing(code, unsafe);
  for (const part of parts) expect(text).toContain(part);
  expect(remaining.filter(({ severity }) => severity === 'high')).toEqual([]);
  expect((await fixing(after, unsafe)).files).toEqual({});
}

/** Each row of `fixes` and `suggests` is the code, and then parts of the fixed text. */
export function testFixes(title, { fixes = {}, suggests = {}, leaves = {} }) {
  describe(title, () => {
    for (const [name, [code, ...parts]] of Object.entries(fixes)) {
      test(`fixes: ${name}`, () => expectFixed(code, parts, false));
    }
    for (const [name, [code, ...parts]] of Object.entries(suggests)) {
      test(`suggests: ${name}`, async () => {
        expect(await fixing(code)).toMatchObject({ fixed: [], suggested: [expect.anything()] });
        await expectFixed(code, parts, true);
      });
    }
    for (const [name, [code, advice = /./]] of Object.entries(leaves)) {
      test(`leaves: ${name}`, async () => {
        const { files, suggested, remaining } = await fixing(code, true);
        expect({ files, suggested }).toEqual({ files: {}, suggested: [] });
        expect(remaining[0]).toMatchObject({
          severity: 'high',
          fix: expect.stringMatching(advice),
        });
      });
    }
  });
}
