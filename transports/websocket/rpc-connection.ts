import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import { isRecord } from '../../core/config/merge.js';
import type { ToolError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import { Call } from '../../core/registry/call.js';
import type { Admission } from '../network/admission.js';
import { errorResponse, type RequestId } from '../rpc/errors.js';
import { cancelledId, idForRefusal, idFromEdges, idOf } from '../rpc/message.js';
import { parseMessage, tooLarge, toRequest, type RpcRequest } from '../rpc/message.js';
import { dispatch, progressTokenOf } from '../rpc/methods.js';
import { OpenCalls } from '../rpc/open-calls.js';
import { nextRequestId } from '../rpc/request-id.js';
import { CAPABILITIES, SERVER_INFO } from '../rpc/server-info.js';

/** No handshake is needed. It is answered so that an MCP client can use this transport too. */
function handshake({ instructions }: Kernel, params: unknown): object {
  const asked = isRecord(params) ? params.protocolVersion : undefined;
  const protocolVersion =
    SUPPORTED_PROTOCOL_VERSIONS.find((each) => each === asked) ?? SUPPORTED_PROTOCOL_VERSIONS[0];
  return { protocolVersion, capabilities: CAPABILITIES, serverInfo: SERVER_INFO, instructions };
}

/** JSON-RPC 2.0 with one client: concurrent calls, batches, notifications and cancellation. */
export class RpcConnection {
  private readonly calls = new OpenCalls<RequestId | null | undefined>();

  constructor(
    private readonly kernel: Kernel,
    private readonly admission: Admission,
    private readonly client: string,
    private readonly send: (message: object) => void,
  ) {}

  async receive(data: Buffer): Promise<void> {
    const { limits } = this.kernel.config;
    if (data.length > limits.maxMessageBytes) {
      return this.send(this.failure(idFromEdges(data), tooLarge(limits)));
    }
    let message: unknown;
    try {
      message = parseMessage(data, limits);
    } catch (error) {
      return this.send(this.failure(idForRefusal(error, data), error));
    }
    if (Array.isArray(message)) {
      const replies = (await Promise.all(message.map((each) => this.answer(each)))).filter(Boolean);
      if (replies.length > 0) this.send(replies);
    } else {
      const reply = await this.answer(message);
      if (reply) this.send(reply);
    }
  }

  stopAll(reason?: ToolError): void {
    this.calls.stopAll(reason);
  }

  /** The reply, or undefined for a notification. */
  private async answer(message: unknown): Promise<object | undefined> {
    let request: RpcRequest | undefined;
    try {
      request = toRequest(message);
      const { id, method, params } = request;
      if (id === undefined && method.startsWith('notifications/')) {
        const cancelled = cancelledId(request);
        if (cancelled !== undefined) this.calls.stopIfOnly(cancelled);
        return undefined;
      }
      const result =
        method === 'initialize' ? handshake(this.kernel, params) : await this.run(request);
      return id === undefined ? undefined : { jsonrpc: '2.0', id, result };
    } catch (error) {
      const reply = this.failure(idOf(message), error);
      return request && request.id === undefined ? undefined : reply;
    }
  }

  private async run(request: RpcRequest): Promise<object> {
    const { gate, rateLimit } = this.admission;
    const progressToken = progressTokenOf(request.params);
    const call = new Call((update) => {
      if (progressToken === undefined) return;
      const params = { ...update, progressToken };
      this.send({ jsonrpc: '2.0', method: 'notifications/progress', params });
    });
    gate.enter(this.client);
    const forget = this.calls.add(request.id, call);
    try {
      await rateLimit.charge(this.client);
      const origin = { transport: 'ws', requestId: nextRequestId() };
      return await dispatch(this.kernel, request, call, origin);
    } finally {
      forget();
      gate.leave(this.client);
    }
  }

  private failure(id: RequestId | null, error: unknown): object {
    this.admission.noteRefusal(error, { transport: 'ws', client: this.client });
    return errorResponse(id, error);
  }
}
