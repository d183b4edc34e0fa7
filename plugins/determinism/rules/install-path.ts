import { defineRule } from '../rule.js';

export const installPath = defineRule({
  id: 'install-path',
  severity: 'high',
  why: '{{source}} holds the path at which this node is installed, which may differ between hosts.',
  fix: 'Store and send relative paths. Log the stack of an error, and send a code of your own.',
  sources: [{ hazard: 'install-path' }, { read: 'Error().stack' }],
});
