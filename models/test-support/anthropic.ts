import { createHash } from 'node:crypto';

const blocksOf = (content) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
const textOf = (content) =>
  blocksOf(content)
    .map((block) => block.text ?? '')
    .join('');

const message = (fields) => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  usage: { input_tokens: 1, output_tokens: 1 },
  ...fields,
});
const stopReason = (toolCalls) => (toolCalls.length > 0 ? 'tool_use' : 'end_turn');

/** Binds a thinking block to all that came before it. */
const sign = ({ system, tools, messages }, at) =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, at)]))
    .digest('base64');

/** Anthropic's Messages API. A streamed reply always starts with a signed thinking block. */
export const anthropic = {
  keyEnv: (url, key) => ({ CLAUDE_API_KEY: key, EVERNODE_MCP_ANTHROPIC_URL: `${url}/v1` }),
  accepts: (url) => url.pathname === '/v1/messages',
  keyOf: (headers) => headers['x-api-key'],

  faults(body) {
    const lastAsked = body.messages.findLastIndex(
      ({ role, content }) =>
        role === 'user' && blocksOf(content).some(({ type }) => type === 'text'),
    );
    return body.messages.flatMap(({ role, content }, at) => {
      const thinking = blocksOf(content).filter(({ type }) => type === 'thinking');
      if (thinking.some(({ signature }) => signature !== sign(body, at)))
        return `messages.${at}: the thinking block is bound to a different conversation`;
      return body.stream && role === 'assistant' && at > lastAsked && thinking.length === 0
        ? `messages.${at}: a turn that is still using tools must keep its thinking`
        : [];
    });
  },

  read(body) {
    const uses = body.messages.flatMap(({ content }) => blocksOf(content));
    const messages = body.messages.flatMap(({ role, content }) => {
      const ofType = (type) => blocksOf(content).filter((block) => block.type === type);
      const results = ofType('tool_result').map((result) => ({
        role: 'tool',
        toolName: uses.find(({ id }) => id === result.tool_use_id)?.name,
        text: textOf(result.content),
      }));
      const toolCalls = ofType('tool_use').map(({ name, input }) => ({ name, input }));
      return [...results, { role, text: textOf(content), toolCalls }];
    });
    const tools = body.tools?.map(({ name }) => name);
    return {
      modelId: body.model,
      stream: body.stream,
      system: textOf(body.system),
      messages,
      tools,
    };
  },

  whole: ({ text, toolCalls }) =>
    message({
      content: [
        ...(text ? [{ type: 'text', text }] : []),
        ...toolCalls.map((call) => ({ type: 'tool_use', ...call })),
      ],
      stop_reason: stopReason(toolCalls),
    }),

  events({ pieces, toolCalls }, body) {
    const blocks = toolCalls.map(({ id, name, input }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(input) }],
    }));
    if (pieces.length > 0) {
      const deltas = pieces.map((text) => ({ type: 'text_delta', text }));
      blocks.unshift({ start: { type: 'text', text: '' }, deltas });
    }
    blocks.unshift({
      start: { type: 'thinking', thinking: '' },
      deltas: [
        { type: 'thinking_delta', thinking: 'Let me see.' },
        { type: 'signature_delta', signature: sign(body, body.messages.length) },
      ],
    });
    return [
      { type: 'message_start', message: message({ content: [] }) },
      ...blocks.flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: stopReason(toolCalls) },
        usage: { output_tokens: 1 },
      },
      { type: 'message_stop' },
    ];
  },

  error: (text) => ({ type: 'error', error: { type: 'api_error', message: text } }),
};
