// inspect_cluster against `dev`, through a real MCP client.
import { afterAll, expect, test } from '@jest/globals';
import { CLOCK_BUG, counter, devOn, until } from '../plugins/simulator/test-support/dev.js';
import { connect } from './mcp.js';

const { call, close } = await connect();
afterAll(close);

const warnings = [];
const dev = await devOn(
  { 'index.js': counter(`if (text === 'fork') ${CLOCK_BUG}`) },
  {
    nodes: 5,
    roundtime: 200,
    onEvent: ({ type, text }) => type === 'warning' && warnings.push(text),
  },
);
await until(() => dev.view().ledger > 3);

async function inspect(urls = dev.urls) {
  const report = await call('inspect_cluster', { urls });
  const states = report.nodes.map(({ state }) => state).join(' ');
  return { ...report, states, cause: report.problems[0]?.id };
}

test('a healthy cluster, a node down, a node behind and a stopped ledger', async () => {
  const healthy = await inspect();
  expect(healthy).toMatchObject({
    status: 'healthy',
    states: 'ok ok ok ok ok',
    quorum: { survivesFailures: 1 },
  });
  expect(healthy.nodes.map(({ publicKey }) => publicKey).sort()).toEqual(healthy.unl);

  await dev.down(2);
  expect(await inspect()).toMatchObject({
    status: 'degraded',
    states: 'ok down ok ok ok',
    cause: 'node-down',
    quorum: { survivesFailures: 0 },
  });

  await dev.up(2);
  await dev.lag(3);
  const behind = await inspect();
  expect(behind).toMatchObject({
    status: 'degraded',
    states: 'ok ok behind ok ok',
    cause: 'node-behind',
    closing: true,
  });
  expect(behind.nodes[2].ledger).toBe(dev.view().nodes[2].stuckAt);

  await dev.down(1);
  expect(await inspect()).toMatchObject({
    status: 'stopped',
    states: 'down stopped behind stopped stopped',
    cause: 'too-few-votes',
  });
  expect(await inspect(dev.urls.slice(0, 1))).toMatchObject({ status: 'unreachable' });

  await Promise.all([dev.up(1), dev.up(3)]);
  expect((await inspect()).status).toBe('healthy');

  await dev.send('alice', 'fork');
  expect(await inspect()).toMatchObject({ status: 'stopped', cause: 'state-differs' });
  expect(warnings).toEqual([]);
});
