import { testRule } from '../testing.js';
import { wallClockTime } from './wall-clock-time.js';
import { sent } from './test-support/sent.js';

testRule(wallClockTime, {
  valid: [
    { name: 'the ledger time', body: 'await user.send(new Date(ctx.timestamp).toISOString());' },
    {
      name: 'a date library given the ledger time',
      body: "await user.send(require('dayjs')(ctx.timestamp).valueOf());",
    },
    {
      name: 'a token with an agreed iat',
      body: "await user.send(require('jsonwebtoken').sign({ iat: ctx.timestamp }, 'k'));",
    },
  ],
  invalid: [
    {
      name: 'the clock, with a trace to the reply',
      body: 'const { now } = Date;\nconst at = now();\nawait user.send({ at });',
      findings: [{ line: 2, sinkLine: 3, severity: 'high', fix: /ctx\.timestamp/ }],
    },
    ...sent('high', [
      'Date.now()',
      'new Date()',
      'Date(0)',
      'performance.now()',
      'performance.timeOrigin',
      "require('node:perf_hooks').performance.now()",
      'process.hrtime()',
      'process.hrtime.bigint()',
      "require('moment')().valueOf()",
      "require('dayjs').utc()",
      "require('luxon').DateTime.now()",
      "require('jsonwebtoken').sign({}, 'k')",
      "require('jsonwebtoken').verify('t', 'k')",
    ]),
  ],
});
