import { testRule } from '../testing.js';
import { ignoresCtx } from './ignores-ctx.js';

const started = (fn) => `new (require('hotpocket-nodejs-contract').Contract)().init(${fn});`;

testRule(ignoresCtx, {
  valid: [
    { name: 'another name', code: started('async (round) => round.users.list()') },
    { name: 'destructured', code: started('async ({ users }) => users.list()') },
    { name: 'handed on', code: started("async (ctx) => require('./app')(ctx)") },
    { name: 'a function that is not known', code: started("require('./app')") },
  ],
  invalid: [
    {
      name: 'no parameter',
      code: started('async () => console.log("ctx")'),
      findings: [{ line: 0, severity: 'high' }],
    },
    {
      name: 'an unused parameter',
      code: started('async (ctx) => [1].map((ctx) => ctx)'),
      findings: [{ line: 0 }],
    },
  ],
});
