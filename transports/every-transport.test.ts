import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { PROBE, until } from '../test/serve.js';
import { CLIENTS } from './test-support/clients.js';

describe.each(Object.keys(CLIENTS))('a real client over %s', (transport) => {
  let client;
  const call = (name, args, options) =>
    client.callTool({ name, arguments: args }, undefined, options);
  const output = async (name, args) => (await call(name, args)).structuredContent;

  beforeAll(async () => {
    client = await CLIENTS[transport](['--plugin', PROBE]);
    await client.listTools();
  });
  afterAll(() => client.close());

  test('meets the server and pings it', async () => {
    expect(client.getServerVersion().name).toBe('evernode-mcp');
    expect(await client.ping()).toEqual({});
  });

  test('gets structured content, and the same JSON as text', async () => {
    const value = { name: 'Zoë 🌍', list: [1, null] };
    expect(await call('echo', { value })).toEqual({
      structuredContent: { value },
      content: [{ type: 'text', text: JSON.stringify({ value }, null, 2) }],
    });
  });

  test('is told which argument is wrong', async () => {
    const result = await call('nap', { ms: 'soon' });
    expect(result.isError).toBe(true);
    expect(result.structuredContent).toBeUndefined();
    expect(result.content[0].text).toBe(
      'INVALID_ARGUMENTS: ms: expected number, received string.\nnap takes: ms, tag?.',
    );
  });

  test('gets -32602 for an unknown tool', async () => {
    await expect(call('nope')).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining('No tool is named "nope"'),
    });
  });

  test.each(['light', 'heavy'])('survives a throwing %s handler, with no stack', async (tool) => {
    const { isError, content } = await call(tool, { act: 'throw' });
    expect([isError, content[0].text]).toEqual([true, `INTERNAL_ERROR: ${tool} failed: boom`]);
    expect(await output('echo', { value: 1 })).toEqual({ value: 1 });
  });

  test.each(['light', 'heavy'])('is not disturbed by a %s tool that prints', async (tool) => {
    const faults = [];
    client.onerror = (error) => faults.push(error);
    expect(await output(tool, { act: 'chatter' })).toEqual({});
    await client.ping();
    expect(faults).toEqual([]);
  });

  test('hears progress', async () => {
    const updates = [];
    await call('nap', { ms: 300 }, { onprogress: (update) => updates.push(update) });
    expect(updates).toEqual([{ progress: 1, total: 2, message: 'napping' }]);
  });

  test('cancels a call, which reaches the handler, while other calls go on', async () => {
    const controller = new AbortController();
    const held = call('hold', { tag: 'a' }, { signal: controller.signal });
    await until(async () => (await output('state', { tag: 'a' })).state === 'waiting');
    controller.abort();
    await expect(held).rejects.toThrow(/abort/i);
    await until(async () => (await output('state', { tag: 'a' })).state === 'aborted');
  });

  test('cancels a busy loop in a worker', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await expect(call('heavy', { act: 'spin' }, options)).rejects.toThrow(/abort/i);
    expect((await output('heavy', { act: 'answer' })).threadId).toBeGreaterThan(0);
  });

  test('gets its own answer to each of many calls at once', async () => {
    const values = Array.from({ length: 50 }, (_, value) => ({ value }));
    expect(await Promise.all(values.map((args) => output('echo', args)))).toEqual(values);
  });

  test('reads resources', async () => {
    expect((await client.listResources()).resources).toContainEqual({
      uri: 'probe://note',
      name: 'note',
    });
    expect((await client.readResource({ uri: 'probe://note' })).contents[0].text).toBe('A note.');
    await expect(client.readResource({ uri: 'probe://no' })).rejects.toMatchObject({
      code: -32002,
    });
  });

  test('gets prompts', async () => {
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain('greet');
    const { messages } = await client.getPrompt({ name: 'greet', arguments: { who: 'Ada' } });
    expect(messages[0].content.text).toBe('Hello, Ada.');
    await expect(client.getPrompt({ name: 'greet' })).rejects.toThrow('requires "who"');
  });
});
