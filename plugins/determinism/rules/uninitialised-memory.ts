import { defineRule } from '../rule.js';

export const uninitialisedMemory = defineRule({
  id: 'uninitialised-memory',
  severity: 'high',
  why: "{{source}} holds whatever lay in this node's memory, and the code does not overwrite all of it.",
  fix: 'Use Buffer.alloc, which fills it with zeros.',
  sources: [{ hazard: 'stale-memory' }],
});
