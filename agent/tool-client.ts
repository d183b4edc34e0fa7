import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { messageOf, VERSION } from '../core/index.js';
import type { Kernel } from '../core/kernel.js';
import { connectMcp } from '../transports/index.js';
import type { Failure, ToolCall, ToolInfo, ToolOutcome } from './protocol.js';

/** The kernel holds each tool to its own deadline, so the client's must not come first. */
const NO_DEADLINE_MS = 2 ** 31 - 1;

/** The agent's only way to the tools: an MCP client, like any other. */
export class ToolClient {
  private constructor(
    private readonly client: Client,
    readonly tools: readonly ToolInfo[],
  ) {}

  static async connect(kernel: Kernel): Promise<ToolClient> {
    const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
    await connectMcp(kernel, serverSide, { name: 'chat' });
    const client = new Client({ name: 'evernode-mcp-chat', version: VERSION });
    await client.connect(clientSide);
    return new ToolClient(client, (await client.listTools({ _meta: { examples: true } })).tools);
  }

  find(name: string): ToolInfo | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  /** Never throws: a failure is an outcome too. */
  async call({ name, args }: ToolCall, signal?: AbortSignal): Promise<ToolOutcome> {
    try {
      // The SDK never takes its listener off a signal, so each call gets a signal of its own.
      const options = { signal: signal && AbortSignal.any([signal]), timeout: NO_DEADLINE_MS };
      const result = (await this.client.callTool(
        { name, arguments: args },
        undefined,
        options,
      )) as CallToolResult;
      return result.isError
        ? { error: result._meta?.error as Failure }
        : { output: result.structuredContent ?? {} };
    } catch (error) {
      return {
        error: {
          code: signal?.aborted ? 'CANCELLED' : 'SERVICE_FAILED',
          message: signal?.aborted ? 'You stopped this before it had finished.' : messageOf(error),
        },
      };
    }
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
