import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const timers = defineRule({
  id: 'timers',
  severity: 'high',
  strictSeverity: 'medium',
  why: '{{source}} races other work, and how far that work has got differs between nodes.',
  fix:
    'Await the work itself. For something due later, store a ledger number or a time in state, ' +
    'and compare it with ctx.lclSeqNo or ctx.timestamp in each round.',
  sources: [
    { hazard: 'timer-race' },
    {
      call: 'AbortSignal.timeout',
      why: "{{source}} fires by this node's clock, so it cuts work short on the slow nodes alone.",
    },
    ...calls('{,timers.promises.}set{Timeout,Interval,Immediate}', {
      strict: true,
      why:
        '{{source}} does not split the nodes by itself, only if it races other work. ' +
        'An interval that is never cleared keeps the round from ending.',
    }),
  ],
});
