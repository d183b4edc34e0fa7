import type { Kernel } from '../../core/kernel.js';
import type { Progress } from '../../core/plugin/tool.js';
import { Call } from '../../core/registry/call.js';
import { toRpcError, type RequestId } from '../rpc/errors.js';
import { dispatch, progressTokenOf } from '../rpc/methods.js';
import { nextRequestId } from '../rpc/request-id.js';
import { CAPABILITIES } from '../rpc/server-info.js';

export interface McpMount {
  /** The transport's name in the logs. */
  name?: string;
  requestId?: string;
  /** Sees each call before it starts, and may throw to refuse it. Returns what to do at its end. */
  track?(id: RequestId, call: Call): () => void;
  /** True while the client is behind with its reading. Progress is then skipped, not queued. */
  isCongested?(): boolean;
}

interface Caller {
  signal: AbortSignal;
  notify(notification: {
    method: 'notifications/progress';
    params: Progress & { progressToken: string | number };
  }): Promise<void>;
}

// An SDK would build a JSON Schema compiler for each server, only to check elicitation replies.
const NO_ELICITATION = {
  getValidator(): never {
    throw new Error('This server does not elicit input.');
  },
};

interface ServerOptions {
  capabilities: typeof CAPABILITIES;
  instructions: string | undefined;
  jsonSchemaValidator: typeof NO_ELICITATION;
}

export const serverOptions = ({ instructions }: Kernel): ServerOptions => ({
  capabilities: CAPABILITIES,
  instructions,
  jsonSchemaValidator: NO_ELICITATION,
});

/** Answers a request of any revision, and throws what either SDK sends as a JSON-RPC error. */
export async function answer(
  kernel: Kernel,
  mount: McpMount,
  request: { id: RequestId; method: string; params?: unknown },
  { signal, notify }: Caller,
): Promise<object> {
  const progressToken = progressTokenOf(request.params);
  const call = new Call((update) => {
    if (progressToken === undefined || mount.isCongested?.()) return;
    const params = { ...update, progressToken };
    notify({ method: 'notifications/progress', params }).catch(() => call.stop());
  });
  if (signal.aborted) call.stop();
  signal.addEventListener('abort', () => call.stop());
  let end: (() => void) | undefined;
  try {
    end = mount.track?.(request.id, call);
    const requestId = mount.requestId ?? nextRequestId();
    return await dispatch(kernel, request, call, { transport: mount.name ?? 'mcp', requestId });
  } catch (error) {
    throw Object.assign(new Error(), toRpcError(error));
  } finally {
    end?.();
  }
}
