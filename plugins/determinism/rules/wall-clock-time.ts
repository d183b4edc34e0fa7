import { useLedgerTime } from '../fixes/ledger-time.js';
import { defineRule, type Source } from '../rule.js';
import { calls, hasNoArguments, lacksArgument, lacksOption, reads } from './sources.js';

const DATE_LIBRARY = '{moment,moment-timezone,dayjs}';

/** Every way to read this node's clock. */
export const CLOCKS: readonly Source[] = [
  { construct: 'Date', when: hasNoArguments },
  ...calls([
    'Date{,.now}',
    'performance.{now,mark,measure}',
    'process.hrtime{,.bigint}',
    'Temporal.Now.*',
    'luxon.DateTime.now',
    '{lodash,underscore,microtime,moment}.now',
    'date-fns.{startOfToday,endOfToday,isPast,isFuture,isToday,formatDistanceToNow}',
    `${DATE_LIBRARY}().{fromNow,toNow}`,
  ]),
  ...calls(
    [`${DATE_LIBRARY}{,.utc}`, 'luxon.DateTime.{local,utc}', 'Intl.DateTimeFormat().format'],
    { when: lacksArgument(0) },
  ),
  ...reads('performance.timeOrigin'),
];

export const wallClockTime = defineRule({
  id: 'wall-clock-time',
  severity: 'high',
  strictSeverity: 'high',
  why: "{{source}} reads this node's own clock, and no two nodes read the same time.",
  fix:
    'Use ctx.timestamp, the agreed time of the round in ms, as in new Date(ctx.timestamp). ' +
    'Or count ledgers with ctx.lclSeqNo.',
  sources: [
    ...CLOCKS,
    {
      call: 'jsonwebtoken.sign',
      when: (use) => lacksOption(use, 0, 'iat') && lacksOption(use, 2, 'noTimestamp'),
      why: "{{source}} puts this node's clock into the token, as iat.",
      fix: 'Give the payload iat: Math.floor(ctx.timestamp / 1000).',
    },
    {
      call: 'jsonwebtoken.verify',
      when: (use) =>
        lacksOption(use, 2, 'clockTimestamp') && lacksOption(use, 2, 'ignoreExpiration'),
      mayFail: true,
      why: "{{source}} tests expiry by this node's clock, so a token may pass on only some nodes.",
      fix: 'Pass the option clockTimestamp: Math.floor(ctx.timestamp / 1000).',
    },
  ],
  mend: useLedgerTime,
});
