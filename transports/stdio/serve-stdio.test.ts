import { PassThrough } from 'node:stream';
import { expect, test } from '@jest/globals';
import { boot } from '../../cli/boot.js';
import { runCli } from '../../test/cli.js';
import { PROBE, until } from '../../test/serve.js';
import { openStdio, rpc, stateOf, toolCall } from '../test-support/wire.js';
import { serveStdio } from './serve-stdio.js';

test('piped requests are all answered, and stdout holds nothing else', async () => {
  const calls = [
    toolCall('light', { act: 'chatter' }, 1),
    toolCall('heavy', { act: 'chatter' }, 2),
    toolCall('nap', { ms: 200 }, 3),
  ];
  const input = calls.map((call) => JSON.stringify(call)).join('\r\n\r\n');
  const { code, stdout, stderr } = await runCli(['--plugin', PROBE, '--log-level', 'debug'], {
    input,
  });
  const replies = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies.map(({ id }) => id).sort()).toEqual([1, 2, 3]);
  expect(stderr).toContain('noise from console.log');
  expect(stderr).toContain('"tool":"nap"');
  expect(code).toBe(0);
});

test('a client that closes the input and then signals does not wait for its calls', async () => {
  const wire = openStdio(['--plugin', PROBE], { EVERNODE_MCP_DRAIN_MS: '600000' });
  wire.send(toolCall('nap', { ms: 600_000, tag: 'long' }));
  await until(async () => (await stateOf(wire.ask, 'long')) === 'waiting');
  wire.child.stdin.end();
  expect(await wire.stop()).toBe(0);
});

test('no more is read while the client leaves its replies unread', async () => {
  const kernel = await boot({ overrides: { limits: { maxBufferedBytes: 100 } } });
  const [input, output] = [new PassThrough(), new PassThrough({ highWaterMark: 1 })];
  const serving = serveStdio(kernel, input, output, new AbortController().signal);
  input.write(`${JSON.stringify(rpc('nope'))}\n`);
  await until(() => output.writableLength > 0);
  expect(input.isPaused()).toBe(true);
  output.resume();
  await until(() => !input.isPaused());
  input.end();
  await serving;
});
