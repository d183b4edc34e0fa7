const ROUTE = /^\/v1beta\/models\/([^:]+):(generateContent|streamGenerateContent)$/;

const textOf = (parts = []) => parts.map((part) => part.text ?? '').join('');
const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

const callParts = (toolCalls) =>
  toolCalls.map(({ id, name, input }) => ({
    functionCall: { id, name, args: input },
    thoughtSignature: 'c2lnbmF0dXJl',
  }));
const candidate = (parts, finishReason) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
  usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
});

/** Gemini's generateContent API. */
export const gemini = {
  keyEnv: (url, key) => ({ GEMINI_API_KEY: key, EVERNODE_MCP_GEMINI_URL: `${url}/v1beta` }),
  accepts: (url) => ROUTE.test(url.pathname),
  keyOf: (headers) => headers['x-goog-api-key'],

  read(body, url) {
    const [, modelId, method] = ROUTE.exec(url.pathname);
    const messages = body.contents.flatMap(({ role, parts }) => {
      const results = parts
        .flatMap((part) => part.functionResponse ?? [])
        .map(({ name, response }) => ({
          role: 'tool',
          toolName: name,
          text: asText(response.content ?? response),
        }));
      const toolCalls = parts
        .flatMap((part) => part.functionCall ?? [])
        .map(({ name, args }) => ({ name, input: args }));
      const speaker = role === 'model' ? 'assistant' : role;
      return [...results, { role: speaker, text: textOf(parts), toolCalls }];
    });
    return {
      modelId,
      stream: method === 'streamGenerateContent',
      system: textOf(body.systemInstruction?.parts),
      messages,
      tools: body.tools?.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
    };
  },

  whole: ({ text, toolCalls }) =>
    candidate([...(text ? [{ text }] : []), ...callParts(toolCalls)], 'STOP'),

  events: ({ pieces, toolCalls }) => [
    ...pieces.map((text) => candidate([{ text }])),
    candidate(callParts(toolCalls), 'STOP'),
  ],

  error: (message, code) => ({ error: { code, message, status: 'UNKNOWN' } }),
};
