import { testRule } from '../testing.js';
import { nplTimeout } from './npl-timeout.js';

const waiting = (deadline) => `const got = [];
await new Promise((done) => { ${deadline}
ctx.unl.onMessage((node, data) => got.push(String(data)) === ctx.unl.count() && done());
});
await user.send(got.sort());`;

testRule(nplTimeout, {
  valid: [{ name: 'a wait for every node', body: waiting('') }],
  invalid: [
    {
      name: 'a wait with a deadline',
      body: waiting('setTimeout(done, 500);'),
      findings: [{ line: 3, sinkLine: 5, severity: 'high', fix: /witness report/ }],
    },
  ],
});
