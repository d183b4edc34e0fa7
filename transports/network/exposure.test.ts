import { expect, test } from '@jest/globals';
import { boot } from '../../cli/boot.js';
import { runCli } from '../../test/cli.js';
import { startServe } from '../../test/serve.js';
import { checkExposure } from './exposure.js';

const runsCode = { id: 'runner', apiVersion: 1, loopbackOnly: 'it runs code.' };
const check = async (overrides, plugins) => checkExposure(await boot({ overrides, plugins }));

test.each(['127.0.0.1', '127.8.8.8', 'LOCALHOST', '::1', '[::1]'])('%s needs no token', (host) =>
  expect(check({ host }, [runsCode])).resolves.toBeUndefined(),
);

test.each(['0.0.0.0', '::', '127.0.0.1.example'])('%s needs a token or the flag', async (host) => {
  await expect(check({ host })).rejects.toMatchObject({ code: 'INVALID_CONFIG' });
  await expect(check({ host, token: 'a-token' })).resolves.toBeUndefined();
  await expect(check({ host, allowUnauthenticated: true })).resolves.toBeUndefined();
});

test.each([
  { host: '0.0.0.0' },
  { trustedProxies: ['loopback'] },
  { allowedHosts: ['mcp.example'] },
])('a loopback-only plugin is refused with %j, token or not', (config) =>
  expect(check({ ...config, token: 'a-token' }, [runsCode])).rejects.toThrow(
    /Plugin "runner" is for loopback only.*it runs code/,
  ),
);

test('serve binds loopback by default, and says when the port is taken', async () => {
  const { url } = await startServe();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const { code, stderr } = await runCli(['serve', '--port', new URL(url).port]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('the port is in use')]);
});

test('serve refuses an open host before it binds', async () => {
  const { code, stderr } = await runCli(['serve', '--host', '0.0.0.0', '--port', '0']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Set EVERNODE_MCP_TOKEN')]);
});
