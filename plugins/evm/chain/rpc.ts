import { isHex, type Hex } from 'viem';
import { isToolError, KernelError, z, type HttpClient } from '../../../core/index.js';
import { httpFailure, jsonOf, oneLine, rateLimited } from '../errors.js';
import { joinUrl } from '../join-url.js';
import type { EvmSettings } from '../settings.js';
import type { Network } from './networks.js';
import { faultInResult } from './replies.js';

const TIMEOUT_MS = 20_000;
const MAX_BYTES = 16 * 1024 * 1024;
const METHOD_NOT_FOUND = -32601;

export interface Endpoint {
  network: Network;
  /** May hold a key: never show it. */
  url: string;
  /** The variable that sets, or would set, the URL. */
  setting: string;
}

export function endpointOf(network: Network, settings: EvmSettings): Endpoint {
  const { rpc, infuraApiKey, infuraUrl } = settings;
  const configured = rpc[network.chainId];
  if (!configured && infuraApiKey && network.infuraHost) {
    const base = infuraUrl.replace('{host}', network.infuraHost);
    return {
      network,
      url: joinUrl(base, encodeURIComponent(infuraApiKey)),
      setting: 'INFURA_API_KEY',
    };
  }
  return {
    network,
    url: configured ?? network.rpcUrl,
    setting: `EVERNODE_MCP_RPC_${network.chainId}`,
  };
}

const nodeError = z.object({
  code: z.number().optional(),
  message: z.string().default(''),
  data: z.unknown().optional(),
});
const envelope = z.object({ result: z.unknown().optional(), error: nodeError.nullish() });

/** Nodes put a revert's bytes in `data`, or one or two levels inside it. */
function revertDataIn(value: unknown): Hex | undefined {
  if (typeof value !== 'object' || value === null) return isHex(value) ? value : undefined;
  const { data, result, originalError } = value as Record<string, unknown>;
  return revertDataIn(data ?? result ?? originalError);
}

/** The node answered, and its answer was an error. */
export class NodeError extends KernelError {
  readonly reason: string;
  readonly revertData: Hex | undefined;
  /** The EVM ran the call and it failed, as against the node failing to run it. */
  readonly isExecutionFailure: boolean;
  readonly isUnsupported: boolean;

  constructor(
    network: Network,
    method: string,
    { code, message, data }: z.output<typeof nodeError>,
  ) {
    const reason = oneLine(message);
    super('SERVICE_FAILED', `The ${network.name} node refused ${method}: ${reason}`);
    this.reason = reason;
    this.revertData = revertDataIn(data);
    this.isExecutionFailure =
      code === 3 ||
      /revert|EVM error|VM exception|opcode|invalid jump|out of gas|gas required exceeds|code size/i.test(
        message,
      );
    this.isUnsupported =
      code === METHOD_NOT_FOUND || /method.*not (found|supported|exist)/i.test(message);
  }
}

export const isExecutionFailure = (error: unknown): error is NodeError =>
  error instanceof NodeError && error.isExecutionFailure;

/**
 * One JSON-RPC request, through the kernel's client. viem's own clients are not used: their errors
 * quote the URL, and they let a contract name a URL to fetch (EIP-3668).
 */
export async function sendRpc(
  { network, url, setting }: Endpoint,
  { method, params = [] }: { method: string; params?: unknown },
  { http, signal }: { http: HttpClient; signal: AbortSignal },
): Promise<unknown> {
  const json = { jsonrpc: '2.0', id: 1, method, params };
  const response = await http
    .request(url, {
      method: 'POST',
      json,
      retries: 2,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_BYTES,
      signal,
    })
    .catch((error: unknown) => {
      if (!isToolError(error) || error.code !== 'HTTP_UNREACHABLE') throw error;
      const fix = network.kind === 'local' ? `Start ${network.name}` : 'Try again later';
      throw new KernelError(
        'HTTP_UNREACHABLE',
        `The ${network.name} node is not answering. ${error.message}`,
        {
          hint: `${fix}, or set EVERNODE_MCP_RPC_${network.chainId} to another node.`,
        },
      );
    });

  const service = { name: `The ${network.name} node`, keySetting: setting };
  const { result, error } = envelope.safeParse(jsonOf(response)).data ?? {};
  const refusal = error && new NodeError(network, method, error);
  if (refusal?.isExecutionFailure || refusal?.isUnsupported) throw refusal;
  if (!response.ok) throw httpFailure(service, response, refusal?.reason);
  if (refusal && /rate.?limit|too many requests|request rate/i.test(refusal.reason)) {
    throw rateLimited(service, refusal.reason);
  }
  if (refusal) throw refusal;
  const fault = result === undefined ? undefined : faultInResult(method, result);
  if (result !== undefined && fault === undefined) return result;
  const what = fault ? `an unusable answer to ${method}: ${fault}` : 'a reply that is not JSON-RPC';
  throw new KernelError('SERVICE_FAILED', `${service.name} sent ${what}.`, {
    hint: `Check ${setting}.`,
  });
}
