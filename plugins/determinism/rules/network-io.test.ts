import { testRule } from '../testing.js';
import { networkIo } from './network-io.js';
import { sent } from './test-support/sent.js';

testRule(networkIo, {
  valid: [
    {
      name: 'an answer that only goes to NPL',
      body: "await ctx.unl.send(await (await fetch('https://a.example')).text());",
    },
    {
      name: 'the offline helpers of a ledger library',
      body: "await user.send(require('xrpl').xrpToDrops('1'));",
    },
  ],
  invalid: [
    {
      name: 'a body that arrives in events',
      body: "const body = await new Promise((resolve) =>\nrequire('https').get('https://a.example', (res) => res.on('data', resolve)));\nawait user.send(body);",
      findings: [{ line: 2, sinkLine: 3, severity: 'high', fix: /NPL vote/ }],
    },
    {
      name: 'a failure that is reported',
      body: "try {\nawait fetch('https://a.example');\n} catch {\nawait user.send('down');\n}",
      findings: [{ line: 2 }],
    },
    ...sent('high', [
      "await fetch('https://a.example')",
      "await require('axios').get('https://a.example')",
      "await require('axios').create().post('/a')",
      "await require('dns/promises').lookup('a.example')",
      "await new (require('xrpl').Client)('wss://a.example').request({})",
    ]),
  ],
});
