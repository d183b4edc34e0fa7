import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ServerResult } from '@modelcontextprotocol/sdk/types.js';
import type { Kernel } from '../../core/kernel.js';
import { VERSION } from '../../core/package.js';
import { Call } from '../../core/registry/call.js';
import { toRpcError } from '../rpc/errors.js';
import { dispatch, progressTokenOf } from '../rpc/methods.js';

export type { Transport };

// The SDK would build a JSON Schema compiler for each server, only to check elicitation replies.
const NO_ELICITATION = {
  getValidator(): never {
    throw new Error('This server does not elicit input.');
  },
};

/** Mounts the kernel's registries on one SDK transport. */
export async function connectMcp(kernel: Kernel, transport: Transport): Promise<Server> {
  const server = new Server(
    { name: 'evernode-mcp', version: VERSION },
    {
      capabilities: { tools: {}, resources: {}, prompts: {} },
      jsonSchemaValidator: NO_ELICITATION,
    },
  );
  server.fallbackRequestHandler = async (request, { signal, sendNotification }) => {
    const progressToken = progressTokenOf(request.params);
    const call = new Call((update) => {
      if (progressToken === undefined) return;
      const params = { ...update, progressToken };
      sendNotification({ method: 'notifications/progress', params }).catch(() => call.stop());
    });
    signal.addEventListener('abort', () => call.stop());
    try {
      const origin = { transport: 'mcp', requestId: randomUUID() };
      return (await dispatch(kernel, request, call, origin)) as ServerResult;
    } catch (error) {
      throw Object.assign(new Error(), toRpcError(error));
    }
  };
  await server.connect(transport);
  return server;
}
