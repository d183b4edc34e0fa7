import { once } from 'node:events';
import { BroadcastChannel } from 'node:worker_threads';
import { afterAll, describe, expect, jest, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { connect } from '../../test/mcp.js';
import { CHECK_TIMEOUT_MS, MAX_BYTES, MAX_FILES, MAX_FINDINGS } from './schemas.js';

const stuckRule = packagePath('plugins/determinism/test-support/stuck-rule.js');
const mcp = await connect({ useWorkers: true, plugins: [stuckRule] });
afterAll(() => mcp.close());

const filesOf = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.js`, '']));

async function expectToServe() {
  const { findings } = await mcp.call('check_determinism', { source: 'const t = Date.now();' });
  expect(findings).toMatchObject([{ rule: 'wall-clock-time', severity: 'high' }]);
}

describe.each(['check_determinism', 'check_contract_api'])('%s', (tool) => {
  test('takes 2 MB, and refuses one byte more', async () => {
    const source = `//${'é'.repeat(MAX_BYTES / 2 - 1)}`;
    expect((await mcp.call(tool, { source })).checkedFiles).toHaveLength(1);
    expect(await mcp.callForError(tool, { source: `${source} ` })).toMatch(
      /^INPUT_TOO_LARGE: .*2097153 bytes.*2 MB.*node_modules/s,
    );
  });

  test('takes 500 files, and refuses one more', async () => {
    const { checkedFiles } = await mcp.call(tool, { files: filesOf(MAX_FILES) });
    expect(checkedFiles).toHaveLength(MAX_FILES);
    expect(await mcp.callForError(tool, { files: filesOf(MAX_FILES + 1) })).toMatch(
      /^INPUT_TOO_LARGE: .*501 files.*500/,
    );
  });

  test.each([
    ['arrays', `x = ${'['.repeat(100_000)}${']'.repeat(100_000)};`],
    ['blocks', `${'{'.repeat(100_000)}${'}'.repeat(100_000)}`],
    ['a sum', `x = 1${' + y'.repeat(100_000)};`],
    ['a chain of calls', `x${'.y()'.repeat(100_000)};`],
  ])('refuses %s nested without end, and goes on serving', async (_name, source) => {
    expect(await mcp.callForError(tool, { source })).toMatch(/^NESTING_TOO_DEEP: /);
    await expectToServe();
  });
});

test('the findings are capped, worst first, and the summary counts them all', async () => {
  const source = `${'save(Math.sin(1));\n'.repeat(MAX_FINDINGS)}save(Date.now());`;
  const { findings, summary } = await mcp.call('check_determinism', { source });
  expect(findings).toHaveLength(MAX_FINDINGS);
  expect(findings[0]).toMatchObject({ rule: 'wall-clock-time', line: MAX_FINDINGS + 1 });
  expect(summary).toMatch(/^101 potential .* Only the worst 100 are listed\./);
});

test('a check that never ends is stopped at the deadline, and the server answers meanwhile', async () => {
  const channel = new BroadcastChannel('stuck-rule');
  const isStuck = once(channel, 'message').finally(() => channel.close());
  const timers = jest.spyOn(globalThis, 'setTimeout');
  const stuck = mcp.callForError('check_determinism', { source: 'debugger;' });
  await isStuck;
  expect(await Promise.race([stuck, mcp.client.ping()])).toEqual({});
  const [reachDeadline] = timers.mock.calls.find(([, ms]) => ms === CHECK_TIMEOUT_MS);
  timers.mockRestore();
  reachDeadline();
  expect(await stuck).toMatch(/^TIMEOUT: /);
  await expectToServe();
});
