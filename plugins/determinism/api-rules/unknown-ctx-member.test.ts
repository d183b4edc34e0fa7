import { testRule } from '../testing.js';
import { unknownCtxMember } from './unknown-ctx-member.js';

testRule(unknownCtxMember, {
  valid: [
    {
      name: 'real members',
      body: 'const { lclSeqNo, unl } = ctx; unl.list()[0].activeOn; ctx.users.count(); user.publicKey.slice(2);',
    },
    { name: 'a member that the contract adds', body: 'ctx.db = {};\nconsole.log(ctx.db);' },
    { name: 'another object named ctx', body: '[{ npl: 1 }].map((ctx) => ctx.npl);' },
    {
      name: 'a value that may be either',
      body: 'const nameOf = (who) => who.name;\nnameOf(user); nameOf({ name: "a" });',
    },
    { name: 'a user in a fragment', code: 'export const greet = (user) => user.name;' },
  ],
  invalid: [
    {
      name: 'beside the member that exists, as a note',
      body: 'await user.send(user.pubKey || user.publicKey);',
      findings: [{ severity: 'low' }],
    },
    {
      name: 'ctx.npl',
      body: 'if (ctx.npl) console.log(1);',
      findings: [{ line: 1, severity: 'high', fix: /ctx\.unl\.send/ }],
    },
    {
      name: 'a spelling from stdin, destructured',
      body: 'const { lcl_seq_no } = ctx;',
      findings: [{ fix: /ctx\.lclSeqNo/ }],
    },
    {
      name: 'on a static field',
      body: 'class Shared { static context; }\nShared.context = ctx;\nShared.context.readOnly;',
      findings: [{ line: 3, fix: /ctx\.readonly/ }],
    },
    {
      name: 'on the users',
      body: 'for (const each of ctx.users.all()) console.log(each);',
      findings: [{ fix: /list, find, count, read/ }],
    },
    {
      name: 'on a user',
      body: 'console.log(user.pubKey);',
      findings: [{ fix: /user\.publicKey/ }],
    },
    {
      name: 'a protocol that falls back on json',
      body: "const { clientProtocols } = require('hotpocket-nodejs-contract');\nconsole.log(clientProtocols.BSON);\nconsole.log(clientProtocols.JSON);",
      findings: [
        { line: 2, severity: 'high' },
        { line: 3, severity: 'low' },
      ],
    },
  ],
});
