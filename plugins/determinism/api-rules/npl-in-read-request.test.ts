import { testRule } from '../testing.js';
import { nplInReadRequest } from './npl-in-read-request.js';

testRule(nplInReadRequest, {
  valid: [
    { name: 'guarded', body: 'if (!ctx.readonly) ctx.unl.onMessage(() => {});' },
    { name: 'listing the UNL', body: 'ctx.unl.list();' },
  ],
  invalid: [
    {
      name: 'listening',
      body: 'ctx.unl.onMessage(() => {});',
      findings: [{ line: 1, severity: 'medium' }],
    },
    {
      name: 'caught',
      body: "await ctx.unl.send('x').catch(() => {});",
      findings: [{ severity: 'low' }],
    },
  ],
});
