import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { idFromEdges, nestsDeeperThan, parseMessage } from './message.js';

const depthOf = (value) =>
  typeof value === 'object' && value !== null
    ? 1 + Math.max(0, ...Object.values(value).map(depthOf))
    : 0;

test('depth read from the text is the depth of the value, whatever its strings hold', () => {
  const tricky = fc.string({ unit: fc.constantFrom('[', '{', ']', '"', '\\') });
  fc.assert(
    fc.property(fc.tuple(tricky, fc.jsonValue(), tricky), (value) => {
      const text = JSON.stringify(value);
      expect(nestsDeeperThan(text, depthOf(value))).toBe(false);
      expect(nestsDeeperThan(text, depthOf(value) - 1)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the id at the edge of a message is its own, never one from its params', () => {
  const params = fc.record({ id: fc.constant('inner'), rest: fc.jsonValue() });
  const order = fc.shuffledSubarray(['jsonrpc', 'method', 'id', 'params'], { minLength: 4 });
  fc.assert(
    fc.property(fc.oneof(fc.integer(), fc.uuid()), params, order, (id, inner, keys) => {
      const fields = { jsonrpc: '2.0', method: 'tools/call', id, params: inner };
      const text = (names) =>
        JSON.stringify(Object.fromEntries(names.map((key) => [key, fields[key]])));
      expect(idFromEdges(Buffer.from(text(keys)))).toBe(id);
      expect(idFromEdges(Buffer.from(text(keys.filter((key) => key !== 'id'))))).toBeNull();
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a message in another encoding is refused, not misread', () => {
  const limits = { maxJsonDepth: 8, maxBatchSize: 8 };
  expect(parseMessage(Buffer.from('{"name":"Zoë"}'), limits)).toEqual({ name: 'Zoë' });
  expect(() => parseMessage(Buffer.from('{"name":"Zoë"}', 'latin1'), limits)).toThrow('not UTF-8');
});
