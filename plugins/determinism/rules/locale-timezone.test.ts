import { testRule } from '../testing.js';
import { localeTimezone } from './locale-timezone.js';
import { sent } from './test-support/sent.js';

testRule(localeTimezone, {
  valid: [
    { name: 'UTC getters', body: 'await user.send(new Date(ctx.timestamp).getUTCHours());' },
    {
      name: 'dates with a zone, and an ISO day',
      body: "await user.send([new Date('2030-01-02'), new Date('2030-01-02T03:04Z'), Date.parse('2030-01-02T03:04+01:00')]);",
    },
    {
      name: 'a named locale and zone',
      body: "await user.send(new Date(0).toLocaleString('en-GB', { timeZone: 'UTC' }));",
    },
    {
      name: 'a number in a named locale',
      body: "await user.send((1234).toLocaleString('en-GB'));",
    },
    {
      name: 'a zone that the contract sets',
      body: "process.env.TZ = 'UTC';\nawait user.send(new Date(0).getHours());",
    },
    {
      name: 'public keys in their order',
      body: 'await user.send(ctx.users.list().map((each) => each.publicKey).sort((a, b) => a.localeCompare(b)));',
    },
  ],
  invalid: [
    {
      name: 'a zone that is set only sometimes',
      body: "if (ctx.lclSeqNo > 9) process.env.TZ = 'UTC';\nawait user.send(new Date(0).getHours());",
      findings: [{ line: 2, severity: 'high' }],
    },
    {
      name: 'a local setter',
      body: 'const day = new Date(ctx.timestamp);\nday.setHours(0);\nawait user.send(day.getTime());',
      findings: [{ line: 2, severity: 'high' }],
    },
    ...sent('high', [
      'new Date(0).getHours()',
      'new Date(2030, 0, 2)',
      "new Date('2030-01-02T03:04')",
      "Date.parse('March 5, 2030')",
      'new Date(0).toString()',
      '`${new Date(0)}`',
      "new Date(0).toLocaleString('en-GB')",
      '(1234).toLocaleString()',
      "'a'.localeCompare('b')",
      'new Intl.NumberFormat().format(1)',
      "require('moment')(0).format('HH')",
    ]),
  ],
});
