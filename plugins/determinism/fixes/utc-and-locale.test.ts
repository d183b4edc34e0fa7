import { testFixes } from './test-support/fixing.js';

const UTC = "{ timeZone: 'UTC' }";
const rows = [
  ['d.getDay()', 'd.getUTCDay()'],
  ['d.setHours(0)', 'd.setUTCHours(0)'],
  ['d.toDateString()', 'd.toUTCString().slice(0, 16)'],
  ['`on ${d}`', '`on ${d.toUTCString()}`'],
  ["'on ' + d", "'on ' + d.toUTCString()"],
  ['new Date(2030, 0, 1).getMonth()', 'new Date(Date.UTC(2030, 0, 1)).getUTCMonth()'],
  ["Date.parse('2031-06-01T12:00:00')", "Date.parse('2031-06-01T12:00:00Z')"],
  ['d.toLocaleString()', `d.toLocaleString('en-US', ${UTC})`],
  ["d.toLocaleDateString('de', { day: 'numeric' })", "('de', { day: 'numeric', timeZone: 'UTC' })"],
  [
    'd.toLocaleTimeString(undefined, msg.options)',
    "('en-US', { timeZone: 'UTC', ...msg.options })",
  ],
  ['(1.5).toLocaleString()', "(1.5).toLocaleString('en-US'))"],
  ['msg.names.sort((a, b) => a.localeCompare(b))', "a.localeCompare(b, 'en-US')"],
  ["new Intl.DateTimeFormat('en-GB').format(d)", `new Intl.DateTimeFormat('en-GB', ${UTC})`],
  ['new Intl.NumberFormat().format(1)', "new Intl.NumberFormat('en-US')"],
  ["require('moment')(d).format('HH')", "(d).utc().format('HH')"],
];

testFixes('local time and locale', {
  fixes: Object.fromEntries(
    rows.map(([code, fixed]) => [
      code,
      [`const d = new Date(ctx.timestamp); save(${code});`, fixed],
    ]),
  ),
  leaves: { 'a date in words': ["save(new Date('June 1, 2031'));"] },
});
