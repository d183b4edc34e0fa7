import { afterAll, expect, test } from '@jest/globals';
import { packagePath } from '../index.js';
import { connect } from '../../test/mcp.js';

const PROBE = packagePath('test', 'plugins', 'probe.js');
const { call, callForError, server, close } = await connect({
  plugins: [PROBE],
  useWorkers: true,
  logLevel: 'silent',
  limits: { workers: 1, workerQueue: 2, workerMemoryMb: 96 },
});
afterAll(close);

test('a worker tool runs in another thread, and so does a task', async () => {
  expect((await call('heavy', { act: 'answer' })).threadId).toBeGreaterThan(0);
  expect((await call('offload')).threadId).toBeGreaterThan(0);
});

test('progress from a worker arrives in order, before the result', async () => {
  const steps = [];
  await server.callTool(
    'heavy',
    { act: 'answer' },
    { progress: (each) => steps.push(each.progress) },
  );
  expect(steps).toEqual([1, 2]);
});

test.each([
  ['exit', /^WORKER_CRASHED: .*exited/],
  ['throwLater', /^WORKER_CRASHED: .*stray/],
  ['exhaust', /^OUT_OF_MEMORY: .*96 MB/],
  ['refuse', /^REFUSED: No\.\nAsk nicely\.$/],
  ['throw', /^INTERNAL_ERROR: heavy failed: boom$/],
])('%s fails its one call, and the queued call succeeds', async (act, error) => {
  const [failure, next] = await Promise.all([
    callForError('heavy', { act }),
    call('heavy', { act: 'answer' }),
  ]);
  expect(failure).toMatch(error);
  expect(next.threadId).toBeGreaterThan(0);
});

test('the deadline stops a busy loop, and the worker is replaced', async () => {
  expect(await callForError('spin_briefly')).toMatch(/^TIMEOUT: spin_briefly did not finish/);
  expect((await call('heavy', { act: 'answer' })).threadId).toBeGreaterThan(0);
});

test('a full queue refuses, and cancelling frees it', async () => {
  const controller = new AbortController();
  const spin = () => server.callTool('heavy', { act: 'spin' }, { signal: controller.signal });
  const held = [spin(), spin(), spin()];
  expect(await callForError('heavy', { act: 'answer' })).toMatch(/^BUSY: 2 heavy calls/);
  controller.abort();
  for (const result of await Promise.all(held)) expect(result._meta.error.code).toBe('CANCELLED');
  expect((await call('heavy', { act: 'answer' })).threadId).toBeGreaterThan(0);
});
