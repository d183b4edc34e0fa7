import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { addressOf, row, serveRows } from '../plugins/hosts/test-support/onledger.js';
import { http, post, rpc, toolCall } from '../transports/test-support/wire.js';
import { startLoopback } from './loopback.js';
import { describeNeeding } from './needs.js';
import { freePort, REDIS_SERVER, startRedis } from './redis.js';
import { PROBE, startServe, until } from './serve.js';

const PASSWORD = 'the-redis-password';
const HOSTS = Array.from({ length: 400 }, (_, index) => row(index, { ramMb: 1000 + index }));

const cleanUps = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

async function startCluster({ env, withRedis = true, beforeReply = () => sleep(100) } = {}) {
  const port = await freePort();
  const onLedger = await startLoopback(async (...exchange) => {
    await beforeReply();
    return serveRows(HOSTS)(...exchange);
  });
  const bringUpRedis = async () => {
    const redis = await startRedis(port, PASSWORD);
    cleanUps.push(() => redis.stop('SIGKILL'));
    return redis;
  };
  const redis = withRedis ? await bringUpRedis() : undefined;
  const replicas = await Promise.all(
    [1, 2].map(() =>
      startServe(['--plugin', PROBE], {
        EVERNODE_MCP_CACHE_URL: `redis://:${PASSWORD}@127.0.0.1:${port}`,
        EVERNODE_MCP_ONLEDGER_URL: onLedger.url,
        EVERNODE_MCP_RATE_LIMIT: '1000000',
        ...env,
      }),
    ),
  );
  cleanUps.push(onLedger.close, ...replicas.map((replica) => () => replica.stop('SIGKILL')));

  const redisIs = (state) =>
    Promise.all(
      replicas.map(({ url }) =>
        until(async () =>
          (await http(`${url}/metrics`)).text.includes(`\nevernode_mcp_redis_up ${state}`),
        ),
      ),
    );
  if (withRedis) await redisIs(1);
  const requestsFor = (index) =>
    onLedger.requests.filter(({ url }) => url.pathname.endsWith(addressOf(index))).length;
  return { redis, replicas, bringUpRedis, redisIs, requestsFor };
}

/** Asks a replica about one host, and checks that the answer is that host's. */
async function expectHost({ url }, index) {
  const { json } = await post(url, toolCall('host_diagnostics', { address: addressOf(index) }));
  expect(json.result.structuredContent).toMatchObject({
    found: true,
    specs: { ramMb: 1000 + index },
  });
}

async function expectSharing({ replicas, requestsFor }, index) {
  await Promise.all([...replicas, ...replicas].map((replica) => expectHost(replica, index)));
  await expectHost(replicas[1], index);
  expect(requestsFor(index)).toBe(1);
}

/** Keeps checked calls going on a replica for as long as `disturb` runs, and a little longer. */
async function underLoad(replica, disturb) {
  let [isOn, started, answered] = [true, 0, 0];
  const lane = async () => {
    for (; isOn; answered++) await expectHost(replica, 10 + (started++ % 390));
  };
  const answerMore = (count = answered + 16) => until(() => answered >= count);
  const script = answerMore()
    .then(disturb)
    .then(() => answerMore())
    .finally(() => (isOn = false));
  await Promise.all([script, ...Array.from({ length: 8 }, lane)]);
}

describeNeeding('redis-server', REDIS_SERVER)('two replicas on Redis', () => {
  test('serve both from one OnLedger request, and share one rate limit', async () => {
    const cluster = await startCluster({ env: { EVERNODE_MCP_RATE_LIMIT: '7' } });
    await expectSharing(cluster, 1);
    const statuses = [];
    for (const { url } of [...cluster.replicas, ...cluster.replicas]) {
      statuses.push((await post(url, rpc('ping'))).status);
    }
    expect(statuses).toEqual([200, 200, 429, 429]);
  });

  test('answer rightly while Redis is killed, and share again when it returns', async () => {
    const cluster = await startCluster();
    await underLoad(cluster.replicas[0], () => cluster.redis.stop('SIGKILL'));
    await cluster.redisIs(0);
    await underLoad(cluster.replicas[0], cluster.bringUpRedis);
    await cluster.redisIs(1);
    await expectSharing(cluster, 1);
    expect(cluster.replicas[0].stderr()).toMatch(/redis is down/);
    expect(cluster.replicas[0].stderr()).not.toContain(PASSWORD);
  });

  test('answer rightly while Redis is frozen, and share again when it thaws', async () => {
    const cluster = await startCluster();
    await underLoad(cluster.replicas[0], () => cluster.redis.child.kill('SIGSTOP'));
    cluster.redis.child.kill('SIGCONT');
    await cluster.redisIs(1);
    await expectSharing(cluster, 1);
  });

  test('start without Redis, keep their own cache, and join it later', async () => {
    const cluster = await startCluster({ withRedis: false });
    const [first] = cluster.replicas;
    await expectHost(first, 2);
    await expectHost(first, 2);
    expect(cluster.requestsFor(2)).toBe(1);
    await cluster.bringUpRedis();
    await cluster.redisIs(1);
    await expectSharing(cluster, 1);
    expect(await first.stop()).toBe(0);
  });

  test('take over a load from a replica that is killed in the middle of it', async () => {
    let isHanging = true;
    const cluster = await startCluster({ beforeReply: () => until(() => !isHanging) });
    const [living, doomed] = cluster.replicas;
    const lost = expectHost(doomed, 1).catch((error) => error.code);
    await until(() => cluster.requestsFor(1) === 1);
    const waiting = expectHost(living, 1);
    await doomed.stop('SIGKILL');
    isHanging = false;
    await Promise.all([waiting, underLoad(living, () => waiting)]);
    expect(await lost).toBe('ECONNRESET');
  });

  test('answer rightly while workers die', async () => {
    const [replica] = (await startCluster()).replicas;
    const heavy = async (act) => (await post(replica.url, toolCall('heavy', { act }))).json.result;
    await underLoad(replica, async () => {
      const results = await Promise.all(['exit', 'answer', 'exit', 'answer'].map(heavy));
      const outcomes = results.map(({ _meta }) => _meta?.error.code ?? 'ok');
      expect(outcomes).toEqual(['WORKER_CRASHED', 'ok', 'WORKER_CRASHED', 'ok']);
    });
  });
});
