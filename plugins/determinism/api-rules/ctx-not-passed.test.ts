import { testRule } from '../testing.js';
import { ctxNotPassed } from './ctx-not-passed.js';

testRule(ctxNotPassed, {
  valid: [
    { name: 'passed', body: 'const now = (ctx) => ctx.timestamp; now(ctx);' },
    { name: 'optional', body: 'const now = (ctx) => (ctx ? ctx.timestamp : 0); now();' },
    { name: 'unused', body: 'const one = (ctx) => 1; one();' },
    {
      name: 'read only for another call',
      body: 'const at = (isLive, ctx) => (isLive ? ctx.timestamp : 0); at(true, ctx); at(false);',
    },
    { name: 'spread', body: 'const now = (ctx) => ctx.timestamp; now(...[ctx]);' },
  ],
  invalid: [
    {
      name: 'needed further down',
      body: 'const now = (ctx) => ctx.timestamp, make = (name, ctx) => [name, now(ctx)];\nmake();',
      findings: [{ line: 2 }],
      fixed: /make\(undefined, ctx\)/,
    },
  ],
});
