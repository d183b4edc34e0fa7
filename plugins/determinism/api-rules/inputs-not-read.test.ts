import { testRule } from '../testing.js';
import { inputsNotRead } from './inputs-not-read.js';

testRule(inputsNotRead, {
  valid: [
    {
      name: 'read in a helper',
      body: 'const load = ({ users }, input) => users.read(input); await load(ctx, user.inputs[0]);',
    },
    {
      name: 'the user goes to a file that was not given',
      body: "await require('./app').serve(ctx, user);",
    },
  ],
  invalid: [
    {
      name: 'the input is taken for the message',
      body: 'for (const input of user.inputs) await user.send(input.toString());',
      findings: [{ line: 0, severity: 'medium' }],
    },
    { name: 'a broadcast', body: "await user.send('tick');", findings: [{ severity: 'low' }] },
  ],
});
