import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { plugin, tool } from '../../test/plugin.js';
import { z } from '../index.js';

const serve = (...tools) => connect({ plugins: [plugin('test', { tools })], logLevel: 'silent' });

test('every wrong field is named, by its path', async () => {
  const input = z.object({ name: z.string(), rows: z.array(z.object({ size: z.int().min(1) })) });
  const { callForError } = await serve(tool('t', undefined, { input }));
  expect(await callForError('t', { rows: [{ size: 1 }, { size: 0 }] })).toBe(
    'INVALID_ARGUMENTS: name: required (expected string); rows[1].size: Too small: expected number to be >=1.\n' +
      't takes: name, rows.',
  );
});

test('output that breaks its schema is an error, and fields outside it are dropped', async () => {
  const { call, callForError } = await serve(
    tool('t', (input) => input, { output: z.object({ n: z.number() }) }),
  );
  expect(await callForError('t', { n: 'x' })).toMatch(
    /^INVALID_OUTPUT: t broke .* n: expected number/,
  );
  expect(await call('t', { n: 1, internal: true })).toEqual({ n: 1 });
});

test("a tuple in the output passes the real client's validator", async () => {
  const output = z.object({ pair: z.tuple([z.string(), z.number()]) });
  const { call } = await serve(tool('t', () => ({ pair: ['a', 1] }), { output }));
  expect(await call('t')).toEqual({ pair: ['a', 1] });
});

test.each([
  ['a string', 'plain words', 't failed: plain words'],
  ['null', null, 't failed: null'],
  ['a bare object', Object.create(null), 't failed: a value that is not an Error was thrown'],
  ['a stack in a message', new Error('bad\n    at secret (/srv/x.js:1:1)'), 't failed: bad'],
])('throwing %s gives a clean error', async (_, thrown, message) => {
  const { callForError } = await serve(tool('t', () => Promise.reject(thrown)));
  expect(await callForError('t')).toBe(`INTERNAL_ERROR: ${message}`);
});

test('the deadline answers for a handler that never does, and aborts its signal', async () => {
  let aborted;
  const never = (_, { signal }) => {
    aborted = once(signal, 'abort').then(() => signal.reason.code);
    return new Promise(() => undefined);
  };
  const { callForError } = await serve(tool('t', never, { timeoutMs: 20 }));
  expect(await callForError('t')).toMatch(/^TIMEOUT: t did not finish within 20 ms/);
  expect(await aborted).toBe('TIMEOUT');
});

test('a call that is already cancelled never starts', async () => {
  let runs = 0;
  const { server } = await serve(tool('t', () => ({ runs: ++runs })));
  const result = await server.callTool('t', {}, { signal: AbortSignal.abort() });
  expect([result._meta.error.code, runs]).toEqual(['CANCELLED', 0]);
});

test('progress after the result is dropped', async () => {
  const heard = [];
  let report;
  const { server } = await serve(tool('t', (_, { progress }) => ((report = progress), {})));
  await server.callTool('t', {}, { progress: (update) => heard.push(update) });
  report({ progress: 1 });
  expect(heard).toEqual([]);
});
