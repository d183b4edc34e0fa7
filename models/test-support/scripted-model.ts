import { startLoopback } from '../../test/loopback.js';
import { anthropic } from './anthropic.js';
import { faultsInDeclarations } from './declarations.js';
import { gemini } from './gemini.js';
import { openaiCompatible } from './openai-compatible.js';

const FORMATS = { anthropic, gemini, 'openai-compatible': openaiCompatible };
export const PROVIDERS = Object.keys(FORMATS);
export const SCRIPTED_KEY = 'scripted-key-0123456789abcdef';

function sendEvents(response, events) {
  response.setHeader('content-type', 'text/event-stream');
  for (const event of events) {
    const data = typeof event === 'string' ? event : JSON.stringify(event);
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`);
  }
  response.end();
}

/**
 * A loopback server that speaks a provider's wire format. `script` is a list of replies, or a
 * function from { modelId, stream, system, messages, tools, body, headers } to one. A reply is a
 * text, or { text?, toolCalls?: [{ name, input }] }, or { status, error }.
 */
export async function startScriptedModel(provider, script) {
  const format = FORMATS[provider];
  const requests = [];
  let callCount = 0;

  const server = await startLoopback(async ({ url, headers, body: json }, response) => {
    const fail = (status, message) => {
      // With no wait between the SDK's retries.
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
      response.end(JSON.stringify(format.error(message, status)));
    };
    if (!format.accepts(url)) return fail(404, 'no such route');
    if (format.keyOf(headers) !== SCRIPTED_KEY)
      return fail(401, `bad key ${format.keyOf(headers)}`);

    const body = JSON.parse(json);
    const faults = [...faultsInDeclarations(provider, body), ...(format.faults?.(body) ?? [])];
    if (faults.length > 0) return fail(400, faults.join('; '));
    const { messages, tools = [], stream = false, ...rest } = format.read(body, url);
    const spoken = messages.filter(({ text, toolCalls }) => text || toolCalls?.length !== 0);
    const request = { provider, ...rest, stream, messages: spoken, tools, body, headers };
    requests.push(request);

    const reply = Array.isArray(script) ? script[requests.length - 1] : await script(request);
    if (reply === undefined) return fail(400, 'the script has no reply left');
    if (reply.status) return fail(reply.status, reply.error ?? 'scripted failure');
    const { text = '', toolCalls: calls = [] } =
      typeof reply === 'string' ? { text: reply } : reply;
    const toolCalls = calls.map((call) => ({ id: `call_${++callCount}`, input: {}, ...call }));
    if (!stream) return format.whole({ text, toolCalls });
    return sendEvents(
      response,
      format.events({ pieces: text.match(/\s*\S+|\s+/g) ?? [], toolCalls }, body),
    );
  });

  const keyEnv = format.keyEnv(server.url, SCRIPTED_KEY);
  const env = {
    ...keyEnv,
    EVERNODE_MCP_MODEL: 'scripted-main',
    EVERNODE_MCP_CLASSIFIER_MODEL: 'scripted-classifier',
  };
  return { url: server.url, keyEnv, env, requests, close: server.close };
}
