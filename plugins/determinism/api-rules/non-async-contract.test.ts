import { testRule } from '../testing.js';
import { nonAsyncContract } from './non-async-contract.js';

const RUN = "const app = { async run(ctx) { await ctx.unl.send('x'); } };";
const started = (args) =>
  `${RUN}\nnew (require('hotpocket-nodejs-contract').Contract)().init(${args});`;

testRule(nonAsyncContract, {
  valid: [
    { name: 'an async arrow', code: started('async (ctx) => app.run(ctx)') },
    { name: 'a bound async method', code: started("app.run.bind(app), 'json', true") },
  ],
  invalid: [
    {
      name: 'cut short',
      code: started("(ctx) => app.run(ctx), 'json', true"),
      findings: [{ line: 2, severity: 'high' }],
    },
    {
      name: 'without forceTerminate',
      code: started('function (ctx) { return app.run(ctx); }'),
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'nothing asynchronous',
      code: started('(ctx) => { console.log(ctx.lclSeqNo); }'),
      findings: [{ severity: 'low' }],
    },
  ],
});
