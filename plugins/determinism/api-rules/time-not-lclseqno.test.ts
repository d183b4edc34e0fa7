import { testRule } from '../testing.js';
import { timeNotLclSeqNo } from './time-not-lclseqno.js';

testRule(timeNotLclSeqNo, {
  valid: [
    { name: 'only logged', body: 'console.log(Date.now());' },
    {
      name: 'a Date from the ledger',
      body: 'await user.send(new Date(ctx.timestamp).toISOString());',
    },
    { name: 'in a read request', body: 'if (ctx.readonly) await user.send({ now: Date.now() });' },
  ],
  invalid: [
    {
      name: 'a deadline',
      body: "const isLate = Date.now() > 5;\nif (isLate) await user.send('late');",
      findings: [{ line: 1, severity: 'high', sinkLine: 2, fix: /lclSeqNo/ }],
    },
    { name: 'a new Date', body: 'await user.send({ at: new Date() });', findings: [{ line: 1 }] },
  ],
});
