import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const garbageCollection = defineRule({
  id: 'garbage-collection',
  severity: 'high',
  why: '{{source}} depends on when the garbage collector runs, which differs between nodes.',
  fix: 'Hold the object in a variable or a Map. The process ends with the round, so nothing piles up.',
  sources: calls(['WeakRef().deref', 'FinalizationRegistry']),
});
