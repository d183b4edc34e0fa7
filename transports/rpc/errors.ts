import {
  formatError,
  toErrorInfo,
  ToolError,
  type ErrorInfo,
  type KernelCode,
} from '../../core/errors.js';

export type RequestId = string | number;

export interface RpcErrorBody {
  code: number;
  message: string;
  data: ErrorInfo & { retryAfterSeconds?: number };
}

const SERVER_REFUSED = -32000;
const INTERNAL = -32603;

const RPC_CODES: Record<string, number> = {
  PARSE_ERROR: -32700,
  INVALID_REQUEST: -32600,
  MESSAGE_TOO_LARGE: -32600,
  JSON_TOO_DEEP: -32600,
  BATCH_TOO_LARGE: -32600,
  METHOD_NOT_FOUND: -32601,
  INVALID_PARAMS: -32602,
  INVALID_ARGUMENTS: -32602,
  UNKNOWN_TOOL: -32602,
  UNKNOWN_PROMPT: -32602,
  UNKNOWN_RESOURCE: -32002,
};

/** A request turned away before it reached a tool. */
export class Refusal<Code extends string = KernelCode> extends ToolError {
  constructor(
    readonly status: number,
    code: NoInfer<Code>,
    message: string,
    hint?: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(code, message, { hint });
  }
}

export function toRpcError(error: unknown): RpcErrorBody {
  const info = toErrorInfo(error);
  const refusal = error instanceof Refusal ? error : undefined;
  return {
    code: RPC_CODES[info.code] ?? (refusal ? SERVER_REFUSED : INTERNAL),
    message: formatError(info),
    data: { ...info, retryAfterSeconds: refusal?.retryAfterSeconds },
  };
}

export function errorResponse(
  id: RequestId | null,
  error: unknown,
): { jsonrpc: '2.0'; id: RequestId | null; error: RpcErrorBody } {
  return { jsonrpc: '2.0', id, error: toRpcError(error) };
}
