import { testRule } from '../testing.js';
import { noUserReply } from './no-user-reply.js';

testRule(noUserReply, {
  valid: [
    {
      name: 'a reply through a callback',
      body: 'const app = { reply: (to, text) => to.send(text) }; await app.reply(user, await ctx.users.read(user.inputs[0]));',
    },
    {
      name: 'the user goes to a file that was not given',
      body: "await require('./app').serve(user, await ctx.users.read(user.inputs[0]));",
    },
  ],
  invalid: [
    {
      name: 'the only send is to other nodes',
      body: 'await ctx.unl.send(await ctx.users.read(user.inputs[0]));',
      findings: [{ line: 0, severity: 'low' }],
    },
  ],
});
