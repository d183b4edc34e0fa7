import { describe, expect, test } from '@jest/globals';
import { plugin, tool } from '../test/plugin.js';
import { loadConfig } from './config/load-config.js';
import { CACHE, contribute, createToken, defineExtensionPoint, defineService } from './index.js';
import { defineResourceSet, defineSettings, LOGGER, TOOLS, z } from './index.js';
import { Kernel } from './kernel.js';
import { loadPlugin } from './plugin/load.js';
import { orderPlugins } from './plugin/order.js';

async function start(plugins, { env, config, logs = [] } = {}) {
  const loaded = await Promise.all(plugins.map((each) => loadPlugin(each, {}, '.')));
  return new Kernel({
    config: loadConfig({ overrides: config }),
    plugins: orderPlugins(loaded),
    env,
    writeLog: (lines) =>
      logs.push(
        ...lines
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ),
  });
}

const COLOURS = defineExtensionPoint({
  name: 'paint.colours',
  owner: 'paint',
  keyOf: (colour) => colour,
  validate(colour) {
    if (typeof colour !== 'string') throw new Error('a colour is a string');
  },
});
const paint = plugin('paint', {
  extensionPoints: [COLOURS],
  contributes: [contribute(COLOURS, 'red')],
  tools: [tool('colours', (_, { colours }) => ({ colours }), { inject: { colours: COLOURS } })],
  resources: [
    defineResourceSet({
      inject: { colours: COLOURS },
      list: ({ colours }) =>
        colours.map((name) => ({ uri: `paint://${name}`, name, read: () => name })),
    }),
  ],
});
const COUNTER = createToken('counter');
const counter = (shared, extra) =>
  defineService({ token: COUNTER, shared, create: () => ({ count: 0 }), ...extra });
const countingTool = (name) =>
  tool(name, (_, { counter }) => ({ count: ++counter.count }), { inject: { counter: COUNTER } });
const withSchema = (schemas) => plugin('bad', { tools: [tool('t', undefined, schemas)] });

describe('start-up stops, naming the plugin,', () => {
  test.each([
    ['on a wrong apiVersion', [{ id: 'bad', apiVersion: 2 }], /apiVersion 2.*supports 1/],
    ['on a repeated id', [plugin('bad'), plugin('bad')], /loaded twice/],
    [
      'on a repeated tool',
      [paint, plugin('bad', { tools: [tool('colours')] })],
      /"colours".*"paint"/,
    ],
    ['on a missing need', [plugin('bad', { needs: ['paint'] })], /needs "paint"/],
    [
      'on a cycle',
      [plugin('bad', { needs: ['b'] }), plugin('b', { needs: ['bad'] })],
      /bad -> b -> bad/,
    ],
    ['on a misspelt field', [plugin('bad', { tool: [] })], /"tool"/],
    ['on a bad tool name', [plugin('bad', { tools: [tool('a.b')] })], /tools\[0\]\.name/],
    ['on missing annotations', [withSchema({ annotations: undefined })], /annotations: required/],
    ['on a bare shape', [withSchema({ input: { n: z.number() } })], /zod 4 schema/],
    ['on a bigint', [withSchema({ output: z.object({ n: z.bigint() }) })], /output of "t".*BigInt/],
    ['on a date', [withSchema({ input: z.object({ at: z.date() }) })], /input of "t".*Date/],
    [
      'on a union at the top',
      [withSchema({ input: z.union([z.object({}), z.string()]) })],
      /an object/,
    ],
    ['on an unknown token', [plugin('bad', { tools: [countingTool('t')] })], /injects "counter"/],
    ['on a reserved name', [withSchema({ inject: { signal: CACHE } })], /reserved name "signal"/],
    [
      'on a missing point',
      [plugin('bad', { contributes: [contribute(COLOURS, 'x')] })],
      /"paint" is not loaded/,
    ],
    [
      'on a refused entry',
      [paint, plugin('bad', { contributes: [contribute(COLOURS, 1)] })],
      /is a string/,
    ],
    [
      'on a repeated entry',
      [paint, plugin('bad', { contributes: [contribute(COLOURS, 'red')] })],
      /"red".*"paint"/,
    ],
    [
      "on another's private service",
      [
        plugin('a', { services: [counter(false)] }),
        plugin('bad', { needs: ['a'], tools: [countingTool('t')] }),
      ],
      /injects "counter"/,
    ],
    [
      'on a shared service that it declares no need for',
      [plugin('a', { services: [counter(true)] }), plugin('bad', { tools: [countingTool('t')] })],
      /injects "counter"/,
    ],
  ])('%s', async (_, plugins, words) => {
    const { message } = await start(plugins).catch((error) => error);
    expect(message).toMatch(/^Plugin "bad" /);
    expect(message).toMatch(words);
  });
});

test("an extension point gathers every plugin's contributions, the owner's first", async () => {
  const extra = plugin('extra', {
    needs: ['paint'],
    contributes: [contribute(COLOURS, 'teal', 'tan')],
  });
  const kernel = await start([extra, paint]);
  expect(await kernel.tools.call('colours')).toEqual({ colours: ['red', 'teal', 'tan'] });
  expect(kernel.content.listResources().map(({ name }) => name)).toEqual(['red', 'teal', 'tan']);
});

test('each plugin has its own container, and shares only on purpose', async () => {
  const { tools } = await start([
    plugin('a', { services: [counter(true)], tools: [countingTool('a')] }),
    plugin('b', { needs: ['a'], tools: [countingTool('b')] }),
    plugin('c', { services: [counter(false)], tools: [countingTool('c')] }),
  ]);
  const counts = [];
  for (const name of ['a', 'b', 'c']) counts.push((await tools.call(name)).count);
  expect(counts).toEqual([1, 2, 1]);
});

test('each plugin has its own corner of the cache', async () => {
  const remember = (id) =>
    plugin(id, {
      tools: [
        tool(
          id,
          (_, { cache }) => cache.getOrLoad('key', { ttlMs: 60_000 }, async () => ({ id })),
          {
            inject: { cache: CACHE },
          },
        ),
      ],
    });
  const { tools } = await start([remember('a'), remember('b')]);
  expect([await tools.call('a'), await tools.call('b')]).toEqual([{ id: 'a' }, { id: 'b' }]);
});

test('a tool can call another', async () => {
  const relay = tool('relay', (_, { tools, signal }) => tools.call('colours', {}, { signal }), {
    inject: { tools: TOOLS },
  });
  const { tools } = await start([paint, plugin('relay', { tools: [relay] })]);
  expect(await tools.call('relay')).toEqual({ colours: ['red'] });
});

test('shutdown runs last plugin first, skips unused services, and outlives a failure', async () => {
  const [steps, logs] = [[], []];
  const noting = (id) => counter(false, { dispose: () => steps.push(`${id} service`) });
  const kernel = await start(
    [
      plugin('a', {
        services: [noting('a')],
        tools: [countingTool('a')],
        dispose: () => steps.push('a'),
      }),
      plugin('b', { dispose: () => Promise.reject(new Error('stuck')) }),
      plugin('c', {
        services: [noting('c')],
        tools: [countingTool('c')],
        dispose: () => steps.push('c'),
      }),
    ],
    { logs },
  );
  await kernel.tools.call('a');
  await Promise.all([kernel.close(), kernel.close()]);
  expect(steps).toEqual(['c', 'a', 'a service']);
  expect(logs).toMatchObject([{ message: 'dispose failed', plugin: 'b', cause: 'stuck' }]);
});

describe('plugin settings', () => {
  const SETTINGS = defineSettings({
    name: 'shop',
    schema: z.object({
      size: z.int().default(1),
      colour: z.string().optional(),
      key: z.string().optional(),
    }),
    env: { size: 'SHOP_SIZE', key: ['SHOP_KEY', 'OLD_KEY'] },
    secrets: ({ key }) => [key],
  });
  const inject = { settings: SETTINGS, logger: LOGGER };
  const leak = (_, { settings, logger }) => {
    logger.warn('calling', { url: `/v3/${encodeURIComponent(settings.key)}` });
    throw new Error(`/v3/${settings.key} failed`);
  };
  const shop = plugin('shop', {
    settings: SETTINGS,
    tools: [
      tool('show', (_, { settings }) => settings, { inject }),
      tool('leak', leak, { inject }),
    ],
  });

  test('come from the environment before the file', async () => {
    const config = { settings: { shop: { size: 2, colour: 'red' } } };
    const { tools } = await start([shop], { config, env: { SHOP_SIZE: '3', SHOP_KEY: '' } });
    expect(await tools.call('show')).toEqual({ size: 3, colour: 'red' });
  });

  test('name the variable when one is wrong', () =>
    expect(start([shop], { env: { SHOP_SIZE: 'big' } })).rejects.toMatchObject({
      message: expect.stringMatching(/^Plugin "shop".*size: expected number/),
      hint: expect.stringContaining('SHOP_SIZE'),
    }));

  test('keep their secrets out of errors, logs and results', async () => {
    const logs = [];
    const kernel = await start([shop], { env: { OLD_KEY: 'a/very/secret/api/key' }, logs });
    await expect(kernel.tools.call('leak')).rejects.toThrow('leak failed: /v3/[redacted] failed');
    expect((await kernel.tools.call('show')).key).toBe('[redacted]');
    await kernel.close();
    expect(logs[0]).toMatchObject({ plugin: 'shop', url: '/v3/[redacted]' });
    expect(JSON.stringify(logs)).not.toMatch(/very(\/|%2F)secret/);
  });
});
