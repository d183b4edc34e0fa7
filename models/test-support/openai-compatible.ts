const textOf = (content) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');

const wireCalls = (toolCalls) =>
  toolCalls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
const finishReason = (toolCalls) => (toolCalls.length > 0 ? 'tool_calls' : 'stop');
const completion = (choice) => ({
  id: 'chatcmpl-1',
  choices: [{ index: 0, ...choice }],
  usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
});

/** The chat completions API. */
export const openaiCompatible = {
  keyEnv: (url, key) => ({
    EVERNODE_MCP_OPENAI_API_KEY: key,
    EVERNODE_MCP_OPENAI_URL: `${url}/v1`,
  }),
  accepts: (url) => url.pathname === '/v1/chat/completions',
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),

  read(body) {
    const calls = body.messages.flatMap((message) => message.tool_calls ?? []);
    const all = body.messages.map(({ role, content, tool_calls = [], tool_call_id }) => {
      const text = textOf(content);
      if (role === 'tool') {
        return { role, toolName: calls.find(({ id }) => id === tool_call_id)?.function.name, text };
      }
      const toolCalls = tool_calls.map((call) => ({
        name: call.function.name,
        input: JSON.parse(call.function.arguments),
      }));
      return { role, text, toolCalls };
    });
    return {
      modelId: body.model,
      stream: body.stream,
      system: textOf(all.filter(({ role }) => role === 'system')),
      messages: all.filter(({ role }) => role !== 'system'),
      tools: body.tools?.map((tool) => tool.function.name),
    };
  },

  whole: ({ text, toolCalls }) =>
    completion({
      message: { role: 'assistant', content: text, tool_calls: wireCalls(toolCalls) },
      finish_reason: finishReason(toolCalls),
    }),

  events: ({ pieces, toolCalls }) => [
    ...pieces.map((content) => completion({ delta: { role: 'assistant', content } })),
    ...wireCalls(toolCalls).map((call) => completion({ delta: { tool_calls: [call] } })),
    completion({ delta: {}, finish_reason: finishReason(toolCalls) }),
    '[DONE]',
  ],

  error: (message) => ({ error: { message, type: 'api_error' } }),
};
