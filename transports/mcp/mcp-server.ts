import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ServerResult } from '@modelcontextprotocol/sdk/types.js';
import type { Kernel } from '../../core/kernel.js';
import { Call } from '../../core/registry/call.js';
import { toRpcError, type RequestId } from '../rpc/errors.js';
import { dispatch, progressTokenOf } from '../rpc/methods.js';
import { nextRequestId } from '../rpc/request-id.js';
import { CAPABILITIES, SERVER_INFO } from '../rpc/server-info.js';

export type { Transport };

export interface McpMount {
  /** The transport's name in the logs. */
  name?: string;
  requestId?: string;
  /** Sees each call before it starts, and may throw to refuse it. Returns what to do at its end. */
  track?(id: RequestId, call: Call): () => void;
  /** True while the client is behind with its reading. Progress is then skipped, not queued. */
  isCongested?(): boolean;
}

// The SDK would build a JSON Schema compiler for each server, only to check elicitation replies.
const NO_ELICITATION = {
  getValidator(): never {
    throw new Error('This server does not elicit input.');
  },
};

/** Mounts the kernel's registries on one SDK transport. */
export async function connectMcp(
  kernel: Kernel,
  transport: Transport,
  mount: McpMount = {},
): Promise<Server> {
  const server = new Server(SERVER_INFO, {
    capabilities: CAPABILITIES,
    jsonSchemaValidator: NO_ELICITATION,
  });
  server.fallbackRequestHandler = async (request, { signal, sendNotification }) => {
    const progressToken = progressTokenOf(request.params);
    const call = new Call((update) => {
      if (progressToken === undefined || mount.isCongested?.()) return;
      const params = { ...update, progressToken };
      sendNotification({ method: 'notifications/progress', params }).catch(() => call.stop());
    });
    if (signal.aborted) call.stop();
    signal.addEventListener('abort', () => call.stop());
    let end: (() => void) | undefined;
    try {
      end = mount.track?.(request.id, call);
      const requestId = mount.requestId ?? nextRequestId();
      const origin = { transport: mount.name ?? 'mcp', requestId };
      return (await dispatch(kernel, request, call, origin)) as ServerResult;
    } catch (error) {
      throw Object.assign(new Error(), toRpcError(error));
    } finally {
      end?.();
    }
  };
  await server.connect(transport);
  return server;
}
