import { testRule } from '../testing.js';
import { race } from './race.js';
import { sent } from './test-support/sent.js';

testRule(race, {
  valid: [
    {
      name: 'the ordered result of Promise.all',
      body: 'await user.send(await Promise.all(user.inputs.map((input) => ctx.users.read(input))));',
    },
  ],
  invalid: [
    {
      name: 'replies from forEach',
      body: 'user.inputs.forEach(async (input) => user.send(await ctx.users.read(input)));',
      findings: [{ line: 1, severity: 'high' }],
    },
    ...sent('high', [
      'await Promise.race(user.inputs.map((input) => ctx.users.read(input)))',
      'await Promise.any(user.inputs.map((input) => ctx.users.read(input)))',
    ]),
  ],
});
