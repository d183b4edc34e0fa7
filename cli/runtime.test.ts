import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { secretsFrom } from '../secrets/test-support/samples.js';
import { BIN, run, runCli, tempFolder } from '../test/cli.js';
import { until } from '../test/serve.js';
import { rpc, toolCall, WIRES } from '../transports/test-support/wire.js';

const TOKEN = 'a-token-that-only-the-settings-know';
const SEED = secretsFrom(1).edSeed.secret;
const strayPlugin = (throwing) =>
  path.join(
    tempFolder({
      'stray.mjs': `import { defineTool, z } from 'evernode-mcp-kernel';
        const error = new Error('stray ${SEED} ' + process.env.EVERNODE_MCP_TOKEN);
        export default { id: 'stray', apiVersion: 1, tools: [defineTool({
          name: 'stray', description: 'x', input: z.object({}), output: z.object({}),
          annotations: { readOnlyHint: true },
          handler() { ${throwing}; return new Promise((done) => setTimeout(done, 50, {})); },
        })] };`,
    }),
    'stray.mjs',
  );
const TIMER = 'setTimeout(() => { throw error; })';

test.each(['stdio', 'ws'])("a throw in a plugin's timer leaves %s serving", async (name) => {
  const wire = await WIRES[name]({}, ['--plugin', strayPlugin(TIMER)]);
  expect((await wire.ask(toolCall('stray', {}))).result.isError).toBeUndefined();
  await until(() => wire.stderr().includes('"cause":"stray [redacted]'));
  expect((await wire.ask(rpc('ping'))).result).toEqual({});
  expect(wire.stderr()).not.toContain(SEED);
  expect(await wire.stop()).toBe(0);
});

test.each([TIMER, 'Promise.reject(error)'])('%s ends a command, masked', async (throwing) => {
  const env = { EVERNODE_MCP_TOKEN: TOKEN };
  expect(await runCli(['--plugin', strayPlugin(throwing), 'call', 'stray'], { env })).toEqual({
    code: 2,
    stdout: '',
    stderr: 'INTERNAL_ERROR: stray [redacted] [redacted]\n',
  });
});

const inShell = (line, options) =>
  run('sh', ['-c', line, 'sh', process.execPath, BIN], { cwd: tempFolder(), ...options });
const GENERATE = `"$@" call generate_contract '{"template": "escrow"}'`;

(existsSync('/dev/full') ? test : test.skip).each([
  ['"$@" --version > /dev/full', 'ENOSPC'],
  ['"$@" > /dev/full', 'ENOSPC'],
  [`ulimit -f 1; ${GENERATE} > cut-short.json`, 'EFBIG'],
])('%s exits 2 and says why', async (line, cause) => {
  const { code, stderr } = await inShell(line, { input: `${JSON.stringify(rpc('ping'))}\n` });
  expect([code, stderr]).toEqual([2, expect.stringMatching(`^FILE_UNWRITABLE: .*${cause}`)]);
});

test('a reader that leaves early is no failure', async () => {
  expect((await inShell(`(${GENERATE}; echo $? >&2) | true`)).stderr).toBe('0\n');
});
