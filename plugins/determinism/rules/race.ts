import { awaitInTurn } from '../fixes/awaiting.js';
import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const race = defineRule({
  id: 'race',
  severity: 'high',
  strictSeverity: 'medium',
  why: '{{source}} runs beside other work, and the order in which they finish differs between nodes.',
  fix:
    'Await each step in a for…of loop. Or only compute inside Promise.all, whose result is in ' +
    'order, and send or write after it.',
  sources: [
    { hazard: 'concurrent-work' },
    ...calls('Promise.{race,any}', {
      why: '{{source}} gives whichever finishes first, and that depends on the speed of the node.',
      fix: 'Wait for all with Promise.all or Promise.allSettled, and choose by position.',
    }),
  ],
  mend: awaitInTurn,
});
