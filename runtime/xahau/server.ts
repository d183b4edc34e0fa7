import { isObject } from '../fields.js';

const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** Gives the result of one JSON-RPC method. */
export type Rpc = <Result>(method: string, params?: object) => Promise<Result>;

async function post(url: string, body: string, signal: AbortSignal): Promise<unknown> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'error' });
  if (response.status !== 200 || !response.body) throw new Error(`HTTP ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

/** Runs `task` against one server. The whole of it shares one deadline, and no call outlives it. */
export async function withServer<Value>(
  url: string,
  timeoutMs: number,
  task: (rpc: Rpc) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeoutMs);

  async function rpc<Result>(method: string, params: object = {}): Promise<Result> {
    try {
      const reply = await post(
        url,
        JSON.stringify({ method, params: [params] }),
        controller.signal,
      );
      const result = isObject(reply) ? reply.result : undefined;
      if (!isObject(result)) throw new Error('the reply is not JSON-RPC');
      if (result.error) throw new Error(String(result.error_exception ?? result.error));
      return result as Result;
    } catch (error) {
      const reason = controller.signal.aborted ? 'no reply in time' : (error as Error).message;
      throw new Error(`${method}: ${reason}`, { cause: error });
    }
  }

  try {
    return await task(rpc);
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}
