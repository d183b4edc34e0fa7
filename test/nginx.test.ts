import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { httpClient } from '../transports/test-support/clients.js';
import { http, openSocket, post, rpc, stateOf } from '../transports/test-support/wire.js';
import { tempFolder } from './cli.js';
import { describeNeeding, findProgram } from './needs.js';
import { freePort, REDIS_SERVER, startRedis } from './redis.js';
import { PROBE, start, startServe, until } from './serve.js';

const NGINX = findProgram('nginx');
const TOKEN = 'a-token-for-the-proxy-test';
const headers = { authorization: `Bearer ${TOKEN}` };

async function startNginx(replicas) {
  const [folder, port] = [tempFolder(), await freePort()];
  const site = readFileSync(packagePath('examples/hosting/nginx.conf'), 'utf8')
    .replace(':8080', `:${port}`)
    .replace(/:878([78])/g, (_, digit) => `:${new URL(replicas[digit - 7].url).port}`);
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    path.join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${paths.join(' ')}\n${site} }`,
  );
  start(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  const url = `http://127.0.0.1:${port}`;
  await until(() =>
    http(`${url}/healthz`).then(
      ({ status }) => status === 200,
      () => false,
    ),
  );
  return url;
}

describeNeeding('nginx and redis-server', NGINX && REDIS_SERVER)(
  'the set-up of docs/hosting.md',
  () => {
    let client;
    afterAll(() => client?.close());

    test('balances, cancels, upgrades, and loses no call when a replica stops', async () => {
      const redisPort = await freePort();
      await startRedis(redisPort, 'password');
      const env = {
        EVERNODE_MCP_TOKEN: TOKEN,
        EVERNODE_MCP_CACHE_URL: `redis://:password@127.0.0.1:${redisPort}`,
        EVERNODE_MCP_ALLOWED_HOSTS: 'mcp.example.com',
        EVERNODE_MCP_TRUSTED_PROXIES: 'loopback',
      };
      const replicas = await Promise.all([1, 2].map(() => startServe(['--plugin', PROBE], env)));
      const url = await startNginx(replicas);

      expect((await post(url, rpc('ping'))).status).toBe(401);
      expect((await post(url, rpc('ping'), { ...headers, host: 'mcp.example.com' })).status).toBe(
        200,
      );
      expect((await (await openSocket(url, { headers })).ask(rpc('ping'))).result).toEqual({});

      client = await httpClient(url, headers);
      const ask = async ({ params }) => ({ result: await client.callTool(params) });
      const controller = new AbortController();
      const held = client.callTool(
        { name: 'hold', arguments: { tag: 'a' } },
        undefined,
        controller,
      );
      await until(async () => (await stateOf(ask, 'a')) === 'waiting');
      controller.abort();
      await expect(held).rejects.toThrow(/abort/i);
      await until(async () => (await stateOf(ask, 'a')) === 'aborted');

      const nap = (ms) => post(url, rpc('tools/call', { name: 'nap', arguments: { ms } }), headers);
      const lane = async () => {
        for (let ms = 0; ms < 40; ms++)
          expect((await nap(ms)).json.result.structuredContent).toEqual({ ms });
      };
      const isServing = (replica) => replica.logs().some(({ tool }) => tool === 'nap');
      const stopOne = until(() => replicas.every(isServing)).then(() => replicas[0].stop());
      const [exitCode] = await Promise.all([stopOne, lane(), lane(), lane()]);
      expect(exitCode).toBe(0);
    });
  },
);
