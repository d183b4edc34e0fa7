import { parseAbi, serializeTransaction, zeroAddress, type Address, type Hex } from 'viem';
import { tryRead, type Chain } from './chain.js';
import { NodeError } from './rpc.js';

export const OP_GAS_PRICE_ORACLE = '0x420000000000000000000000000000000000000F';
export const ARBITRUM_NODE_INTERFACE = '0x00000000000000000000000000000000000000C8';
const abi = parseAbi([
  'function getL1Fee(bytes transaction) view returns (uint256)',
  'function gasEstimateL1Component(address to, bool contractCreation, bytes data) view returns (uint64, uint256, uint256)',
]);

export interface GasPrices {
  /** What a unit of gas is likely to cost now. */
  expected: bigint;
  /** What a wallet is likely to allow: room for the base fee to double. */
  max: bigint;
  eip1559?: { baseFee: bigint; priorityFee: bigint };
}

export async function readGasPrices(chain: Chain): Promise<GasPrices> {
  const [block, quoted, suggestedTip] = await Promise.all([
    chain.request({ method: 'eth_getBlockByNumber', params: ['latest', false] }),
    chain.request({ method: 'eth_gasPrice' }).then(BigInt),
    chain.request({ method: 'eth_maxPriorityFeePerGas' }).then(BigInt, (error: unknown) => {
      if (!(error instanceof NodeError)) throw error;
      return undefined;
    }),
  ]);
  if (!block?.baseFeePerGas) return { expected: quoted, max: quoted };
  const baseFee = BigInt(block.baseFeePerGas);
  const priorityFee = suggestedTip ?? (quoted > baseFee ? quoted - baseFee : 0n);
  return {
    expected: baseFee + priorityFee,
    max: 2n * baseFee + priorityFee,
    eip1559: { baseFee, priorityFee },
  };
}

export interface Payload {
  to?: Address;
  data?: Hex;
  value: bigint;
}

export interface L1Fee {
  wei: bigint;
  /** The part of it that the gas estimate does not already cover. */
  onTopOfGas: bigint;
}

/** What a rollup charges to post the transaction to Ethereum. Undefined if it will not say. */
export async function readL1Fee(
  chain: Chain,
  { to, data = '0x', value }: Payload,
  gas: bigint,
  prices: GasPrices,
): Promise<L1Fee | undefined> {
  const { rollup, chainId } = chain.network;
  if (rollup === 'op-stack') {
    const unsigned = serializeTransaction({
      chainId,
      to,
      data,
      value,
      gas,
      maxFeePerGas: prices.max,
      type: 'eip1559',
    });
    const wei = await tryRead<bigint>(chain, OP_GAS_PRICE_ORACLE, {
      abi,
      functionName: 'getL1Fee',
      args: [unsigned],
    });
    return wei === undefined ? undefined : { wei, onTopOfGas: wei };
  }
  if (rollup === 'arbitrum') {
    const call = {
      abi,
      functionName: 'gasEstimateL1Component',
      args: [to ?? zeroAddress, !to, data],
    };
    const [l1Gas] = (await tryRead<[bigint]>(chain, ARBITRUM_NODE_INTERFACE, call)) ?? [];
    return l1Gas === undefined ? undefined : { wei: l1Gas * prices.expected, onTopOfGas: 0n };
  }
  return undefined;
}
