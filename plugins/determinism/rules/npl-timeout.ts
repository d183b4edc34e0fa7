import { defineRule } from '../rule.js';

export const nplTimeout = defineRule({
  id: 'npl-timeout',
  severity: 'high',
  why:
    'The code goes on with the NPL messages that have arrived in time. One lost or late message, ' +
    'or a node that is down, leaves the nodes with different ones.',
  fix:
    'Let no NPL vote decide state. Have each node sign what it saw and submit it as a user input ' +
    '(a witness report), and count the reports in a later ledger: all nodes get the same inputs.',
  listsHarmless: false,
  sources: [{ hazard: 'npl-timeout' }],
});
