const http = require('node:http');
const https = require('node:https');
const { parseJson } = require('./json');

const MAX_REPLY_BYTES = 16 * 1024 * 1024;

async function post(url, body, signal) {
  const response = await new Promise((resolve, reject) => {
    const options = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      agent: false,
      signal,
    };
    const transport = url.startsWith('https:') ? https : http;
    transport.request(url, options, resolve).on('error', reject).end(body);
  });
  const chunks = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`);
  return parseJson(Buffer.concat(chunks));
}

/**
 * Runs `task(call)` against one Xahau server, where `call(method, params)` gives a JSON-RPC result.
 * The whole task shares one deadline, and no socket outlives it.
 */
async function withServer({ url, timeoutMs, signal, send = post }, task) {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, timeoutMs);
  signal?.addEventListener('abort', stop);

  async function call(method, params = {}) {
    try {
      const body = JSON.stringify({ method, params: [params] });
      const result = (await send(url, body, controller.signal))?.result;
      if (!result) throw new Error('the reply is not JSON-RPC');
      if (result.error) throw new Error(result.error_exception ?? result.error);
      return result;
    } catch (error) {
      const reason = controller.signal.aborted ? 'no reply in time' : error.message;
      // The path of a URL may hold an API key.
      throw new Error(`${method} at ${new URL(url).host}: ${reason}`, { cause: error });
    }
  }

  try {
    return await task(call);
  } finally {
    clearTimeout(timer);
    stop();
  }
}

module.exports = { withServer };
