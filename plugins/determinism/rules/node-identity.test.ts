import { testRule } from '../testing.js';
import { nodeIdentity } from './node-identity.js';
import { sent } from './test-support/sent.js';

testRule(nodeIdentity, {
  valid: [
    {
      name: 'the keys of users and peers',
      body: 'await user.send([user.publicKey, ctx.unl.list()[0].publicKey]);',
    },
    { name: 'an NPL message', body: 'await ctx.unl.send(ctx.publicKey);' },
  ],
  invalid: [
    {
      name: 'work that only one node does',
      body: "if (ctx.unl.list()[0].publicKey === ctx.publicKey) {\nawait user.send('leader');\n}",
      findings: [{ line: 1, sinkLine: 2, severity: 'high' }],
    },
    ...sent('high', [
      'ctx.publicKey',
      'ctx.privateKey.length',
      'ctx.unl.list()[0].activeOn',
      "ctx.unl.find('ed01').activeOn",
    ]),
  ],
});
