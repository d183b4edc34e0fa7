import { testRule } from '../testing.js';
import { missingAwaitRead } from './missing-await-read.js';

testRule(missingAwaitRead, {
  valid: [
    {
      name: 'awaited later',
      body: 'const reading = ctx.users.read(user.inputs[0]);\nconsole.log(await reading);',
    },
    {
      name: 'returned to a caller that awaits',
      body: 'const load = (input) => ctx.users.read(input);\nawait load(user.inputs[0]);',
    },
    { name: 'chained', body: 'await ctx.users.read(user.inputs[0]).then(String);' },
    {
      name: 'inside Promise.all',
      body: 'await Promise.all(user.inputs.map((input) => ctx.users.read(input)));',
    },
    {
      name: 'collected in a list',
      body: 'const jobs = [];\njobs.push(ctx.users.read(user.inputs[0]));\nawait Promise.all(jobs);',
    },
    {
      name: 'awaited by the function that takes it',
      body: 'const parse = async (reading) => JSON.parse(await reading);\nawait parse(ctx.users.read(user.inputs[0]));',
    },
    {
      name: 'the read of something else',
      body: 'const store = { users: { read: () => "x" } };\nJSON.parse(store.users.read(1));',
    },
  ],
  invalid: [
    {
      name: 'parsed',
      body: 'JSON.parse(ctx.users.read(user.inputs[0]));',
      findings: [{ line: 1, severity: 'high' }],
    },
    {
      name: 'through a variable',
      body: 'const buffer = ctx.users.read(user.inputs[0]);\nbuffer.toString();',
      findings: [{ line: 1, sinkLine: 2 }],
    },
    {
      name: 'await binds to the wrong call',
      body: 'await ctx.users.read(user.inputs[0]).toString();',
      findings: [{ line: 1 }],
    },
    {
      name: 'returned to a caller that does not await',
      body: 'const load = (input) => ctx.users.read(input);\n`${load(user.inputs[0])}`;',
      findings: [{ line: 1, sinkLine: 2 }],
    },
    {
      name: 'sent inside an object',
      body: 'const echo = ctx.users.read(user.inputs[0]);\nawait user.send({ echo });',
      findings: [{ line: 1 }],
    },
    {
      name: 'never used',
      body: 'const { users } = ctx;\nconst buffer = users.read(user.inputs[0]);',
      findings: [{ line: 2 }],
    },
  ],
});
