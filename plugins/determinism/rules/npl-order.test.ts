import { testRule } from '../testing.js';
import { nplOrder } from './npl-order.js';

testRule(nplOrder, {
  valid: [
    {
      name: 'all messages, sorted',
      body: 'const got = [];\nawait new Promise((done) => ctx.unl.onMessage((node, data) => {\ngot.push(String(data));\nif (got.length === ctx.unl.count()) done();\n}));\nawait user.send(got.sort());',
    },
  ],
  invalid: [
    {
      name: 'all messages, as they came',
      body: 'const got = [];\nawait new Promise((done) => ctx.unl.onMessage((node, data) => {\ngot.push(String(data));\nif (got.length === ctx.unl.count()) done();\n}));\nawait user.send(got);',
      findings: [{ line: 2, sinkLine: 6, severity: 'high' }],
    },
    {
      name: 'a majority, though sorted',
      body: 'const got = [];\nawait new Promise((done) => ctx.unl.onMessage((node, data) => {\ngot.push(String(data));\nif (got.length > ctx.unl.count() / 2) done([...got]);\n}));\nawait user.send(got.sort());',
      findings: [{ line: 2 }],
    },
  ],
});
