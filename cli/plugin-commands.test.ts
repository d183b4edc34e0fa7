import { expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { runCli, tempFolder } from '../test/cli.js';

const example = (...args) => runCli(['--plugin', packagePath('examples/plugin'), ...args]);

test("a third party's command is listed, reads its flags, and calls its tool", async () => {
  const [help, answer, refusal] = await Promise.all([
    example('--help'),
    example('ledgers', '60', '--roundtime', '1000', '--log-level', 'info'),
    example('ledgers', 'soon'),
  ]);
  expect(help.stdout).toMatch(/check .*simulate .*ledgers \[options\] <minutes> +turn minutes/s);
  expect(answer).toMatchObject({
    code: 0,
    stdout: '3600 ledgers\n',
    stderr: expect.stringContaining('"tool":"ledgers_for"'),
  });
  expect(refusal).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/minutes: .*ledgers --help/s),
  });
});

test('a command whose name is taken stops the start, naming both plugins', async () => {
  const cwd = tempFolder({
    'mine.mjs': `import { z } from 'evernode-mcp-kernel';
      export default { id: 'mine', apiVersion: 1, commands: [{ name: 'check', description: 'a', input: z.object({}), run() {} }] };`,
  });
  expect(await runCli(['check', '--plugin', './mine.mjs'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"mine" declares the command "check".*"determinism"/),
  });
});
