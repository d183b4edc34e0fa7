import { testRule } from '../testing.js';
import { garbageCollection } from './garbage-collection.js';
import { sent } from './test-support/sent.js';

testRule(garbageCollection, {
  valid: [{ name: 'a WeakMap', body: 'await user.send(new WeakMap([[user, 1]]).get(user));' }],
  invalid: [...sent('high', ['new WeakRef({}).deref()'])],
});
