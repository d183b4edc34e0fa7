import { afterEach, describe, expect, test } from '@jest/globals';
import { generateText, jsonSchema, stepCountIs, streamText } from 'ai';
import { chooseModel, createModel, describeModelError, readModelSettings } from './index.js';
import { PROVIDERS, startScriptedModel } from './test-support/scripted-model.js';

const choose = (env, role = 'main') => chooseModel(readModelSettings(env), role);

describe('choosing a model', () => {
  test('gives none without a key, and takes a blank key for none', () => {
    expect(choose({})).toBeUndefined();
    expect(choose({ CLAUDE_API_KEY: ' ' })).toBeUndefined();
  });

  test('gives the classifier a smaller model of the same provider', () => {
    const env = { ANTHROPIC_API_KEY: 'a' };
    expect(choose(env)).toMatchObject({ provider: 'anthropic', modelId: 'claude-sonnet-5-5' });
    expect(choose(env, 'classifier').modelId).toBe('claude-haiku-5-5');
  });

  test('lets the two roles use different providers', () => {
    const env = {
      GEMINI_API_KEY: 'g',
      EVERNODE_MCP_OPENAI_URL: 'http://127.0.0.1:1/v1',
      EVERNODE_MCP_MODEL_PROVIDER: 'OpenAI compatible',
      EVERNODE_MCP_MODEL: 'local',
      EVERNODE_MCP_CLASSIFIER_PROVIDER: 'Gemini',
    };
    expect(choose(env)).toMatchObject({ provider: 'openai-compatible', modelId: 'local' });
    expect(choose(env, 'classifier')).toMatchObject({
      provider: 'gemini',
      modelId: 'gemini-flash-lite-latest',
      apiKey: 'g',
    });
  });

  test.each([
    [{ EVERNODE_MCP_MODEL_PROVIDER: 'gemini', CLAUDE_API_KEY: 'a' }, /GEMINI_API_KEY/],
    [{ EVERNODE_MCP_OPENAI_URL: 'http://127.0.0.1:1' }, /EVERNODE_MCP_MODEL /],
  ])('names the setting that is missing from %j', (env, setting) => {
    expect(() => choose(env)).toThrow(
      expect.objectContaining({ code: 'NO_MODEL', hint: expect.stringMatching(setting) }),
    );
  });

  test('names a variable with a bad value', () => {
    expect(() => choose({ EVERNODE_MCP_OPENAI_URL: 'localhost' })).toThrow(/OPENAI_URL: expected/);
  });
});

describe.each(PROVIDERS)('%s', (provider) => {
  let server;
  afterEach(() => server.close());

  test.each([
    ['whole', generateText],
    ['streamed', streamText],
  ])('runs a tool loop, %s', async (_, generate) => {
    server = await startScriptedModel(provider, [
      { text: 'One moment.', toolCalls: [{ name: 'double', input: { n: 2 } }] },
      'It is four.',
    ]);
    const inputSchema = jsonSchema({ type: 'object', properties: { n: { type: 'number' } } });
    const result = await generate({
      model: await createModel(choose(server.env)),
      system: 'Be brief.',
      prompt: 'Double 2.',
      tools: { double: { inputSchema, execute: ({ n }) => ({ n: n * 2 }) } },
      stopWhen: stepCountIs(3),
    });

    expect(await result.text).toBe('It is four.');
    expect(server.requests[1]).toMatchObject({
      modelId: 'scripted-main',
      system: 'Be brief.',
      tools: ['double'],
      messages: [
        { role: 'user', text: 'Double 2.' },
        {
          role: 'assistant',
          text: 'One moment.',
          toolCalls: [{ name: 'double', input: { n: 2 } }],
        },
        { role: 'tool', toolName: 'double', text: '{"n":4}' },
      ],
    });
  });

  test('reports a rate limit, and a refused key without quoting it', async () => {
    server = await startScriptedModel(provider, () => ({ status: 429, error: 'slow down' }));
    const failureOf = async (choice) =>
      generateText({ model: await createModel(choice), prompt: 'Hi' }).catch((error) =>
        describeModelError(error, choice),
      );

    expect((await failureOf(choose(server.env))).code).toBe('RATE_LIMITED');
    const refused = await failureOf({ ...choose(server.env), apiKey: 'wrong-key' });
    expect(refused.message).toMatch(/HTTP 401: bad key \[redacted\]$/);
  });
});
