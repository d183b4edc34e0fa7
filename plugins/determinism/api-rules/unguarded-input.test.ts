import { testRule } from '../testing.js';
import { unguardedInput } from './unguarded-input.js';

const each = (body) =>
  `for (const input of user.inputs) { const bytes = await ctx.users.read(input);\n${body}\n}`;
const PARSE = 'let message; try { message = JSON.parse(bytes); } catch { continue; }';

testRule(unguardedInput, {
  valid: [
    { name: 'caught for each input', body: each('try { JSON.parse(bytes).name; } catch {}') },
    {
      name: 'caught by the caller',
      body: `const handle = async (text) => JSON.parse(text).name;\n${each('await handle(bytes).catch(() => {});')}`,
    },
    { name: 'null is turned away', body: each(`${PARSE}\nif (!message) continue;\nmessage.name;`) },
    { name: 'optional chaining', body: each(`${PARSE}\nmessage?.name;`) },
    {
      name: 'state, not input',
      body: each("JSON.parse(require('fs').readFileSync('state.json'));"),
    },
    {
      name: 'a throw before any input',
      body: `if (!ctx.contractId) throw new Error('no id');\n${each('')}`,
    },
  ],
  invalid: [
    {
      name: 'parsed bare',
      body: each('JSON.parse(bytes.toString());'),
      findings: [{ line: 2, severity: 'medium', sinkLine: 1 }],
    },
    { name: 'BSON', body: each("require('bson').deserialize(bytes);"), findings: [{ line: 2 }] },
    {
      name: 'caught only outside the loop',
      body: `try { ${each('JSON.parse(`${bytes}`);')} } catch {}`,
      findings: [{ line: 2 }],
    },
    {
      name: 'the input null',
      body: each(`${PARSE}\nmessage.name;`),
      findings: [{ line: 3, why: /null is valid JSON/ }],
    },
    {
      name: 'a refusal that is thrown',
      body: `const check = (data) => { if (data.length > 9) throw new Error('long'); };\n${each('check(bytes);')}`,
      findings: [{ line: 1, why: /Nothing catches/ }],
    },
    {
      name: 'one finding for each loop',
      body: each("if (JSON.parse(bytes).no) throw new Error('no');"),
      findings: [{ line: 2 }],
    },
  ],
});
