import { testRule } from '../testing.js';
import { missingAwaitSend } from './missing-await-send.js';

testRule(missingAwaitSend, {
  valid: [
    {
      name: 'returned to a caller that awaits',
      body: "const reply = (text) => user.send(text);\nawait reply('a');",
    },
    { name: 'awaited later', body: "const sending = user.send('a');\nawait sending;" },
    {
      name: 'inside Promise.all',
      body: "await Promise.all(ctx.users.list().map((each) => each.send('a')));",
    },
    {
      name: 'collected in a list',
      body: "const jobs = [];\njobs.push(user.send('a'));\nawait Promise.all(jobs);",
    },
    { name: 'an awaited chain', body: "await user.send('a').catch(console.error);" },
    {
      name: 'the send of something else',
      body: "const mail = { send() {} };\nmail.send('a');\nctx.unl.send('b');",
    },
  ],
  invalid: [
    { name: 'a bare send', body: "user.send('a');", findings: [{ line: 1, severity: 'medium' }] },
    {
      name: 'a chain that is let go',
      body: "user.send('a').catch(console.error);",
      findings: [{ line: 1 }],
    },
    {
      name: 'a wrapper that is not awaited',
      body: "const app = { sendOutput: async (text) => { await user.send(text); } };\napp.sendOutput('a');",
      findings: [{ line: 2, sinkLine: 1 }],
    },
    {
      name: 'inside forEach',
      body: "ctx.users.list().forEach(async (each) => {\nawait each.send('a');\n});",
      findings: [{ line: 1, sinkLine: 2 }],
    },
    {
      name: 'a map whose promises are let go',
      body: "ctx.users.list().map((each) => each.send('a'));",
      findings: [{ line: 1 }],
    },
  ],
});
