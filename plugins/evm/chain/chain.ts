import { decodeFunctionResult, encodeFunctionData, keccak256, stringToHex } from 'viem';
import type { Abi, Address, EIP1193RequestFn, Hex, PublicRpcSchema } from 'viem';
import { lazy } from '../../../core/index.js';
import { EvmError } from '../errors.js';
import type { Context } from '../context.js';
import { findNetwork } from './find-network.js';
import type { Network } from './networks.js';
import { endpointOf, isExecutionFailure, sendRpc, type Endpoint } from './rpc.js';

const CHAIN_ID_TTL_MS = 60_000;

/** One tool call's view of a network. */
export interface Chain {
  network: Network;
  context: Context;
  request: EIP1193RequestFn<PublicRpcSchema>;
}

async function verifyChainId(endpoint: Endpoint, context: Context): Promise<void> {
  const { network, url, setting } = endpoint;
  const { cache, http } = context;
  const verify = async (signal: AbortSignal): Promise<true> => {
    const chainId = Number(await sendRpc(endpoint, { method: 'eth_chainId' }, { http, signal }));
    if (chainId === network.chainId) return true;
    const message = `The node for ${network.name} (chain id ${network.chainId}) serves chain id ${chainId}.`;
    throw new EvmError('WRONG_CHAIN', message, { hint: `Check ${setting}.` });
  };
  // A local port may serve another chain from one minute to the next.
  if (network.kind === 'local') return void (await verify(context.signal));
  const key = `chain-id:${network.chainId}:${keccak256(stringToHex(url))}`;
  await cache.getOrLoad(key, { ttlMs: CHAIN_ID_TTL_MS, signal: context.signal }, verify);
}

/** Sends nothing yet: the node's chain id is verified before the first request. */
export function openChain(networkName: string, context: Context): Chain {
  const network = findNetwork(networkName);
  const endpoint = endpointOf(network, context.settings);
  const verified = lazy(() => verifyChainId(endpoint, context));
  const request = async (call: { method: string; params?: unknown }): Promise<unknown> => {
    await verified();
    return sendRpc(endpoint, call, context);
  };
  return { network, context, request: request as Chain['request'] };
}

export const codeAt = (chain: Chain, address: Address): Promise<Hex> =>
  chain.request({ method: 'eth_getCode', params: [address, 'latest'] });

export const balanceOf = async (chain: Chain, address: Address): Promise<bigint> =>
  BigInt(await chain.request({ method: 'eth_getBalance', params: [address, 'latest'] }));

/** A view function's result, or undefined if the contract reverts or answers in another shape. */
export async function tryRead<Result>(
  chain: Chain,
  to: Address,
  call: { abi: Abi; functionName: string; args?: readonly unknown[] },
): Promise<Result | undefined> {
  const params = [{ to, data: encodeFunctionData(call) }, 'latest'] as const;
  const data = await chain
    .request({ method: 'eth_call', params: [...params] })
    .catch((error: unknown) => {
      if (!isExecutionFailure(error)) throw error;
      return '0x' as const;
    });
  try {
    return decodeFunctionResult({ ...call, data }) as Result;
  } catch {
    return undefined;
  }
}
