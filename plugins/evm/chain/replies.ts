import { describeIssues, z } from '../../../core/index.js';

// BigInt and Number read "", [] and false as 0, so nothing reaches them unchecked.
const quantity = z.custom(
  (value) =>
    typeof value === 'string'
      ? /^0x[\da-f]+$/i.test(value)
      : Number.isSafeInteger(value) && Number(value) >= 0,
  'expected a number in hexadecimal',
);
const bytes = z.string().regex(/^0x[\da-f]*$/i, 'expected bytes in hexadecimal');
const optional = quantity.nullish();

const transaction = z.object({
  hash: bytes,
  from: bytes,
  nonce: quantity,
  value: quantity,
  gas: quantity,
  gasPrice: optional,
  maxFeePerGas: optional,
});
const receipt = z.object({
  blockNumber: quantity,
  gasUsed: quantity,
  status: optional,
  effectiveGasPrice: optional,
  l1Fee: optional,
  blobGasUsed: optional,
  blobGasPrice: optional,
});

const RESULTS: Record<string, z.ZodType | undefined> = {
  eth_blockNumber: quantity,
  eth_chainId: quantity,
  eth_estimateGas: quantity,
  eth_gasPrice: quantity,
  eth_getBalance: quantity,
  eth_getTransactionCount: quantity,
  eth_maxPriorityFeePerGas: quantity,
  eth_call: bytes,
  eth_getCode: bytes,
  eth_getStorageAt: bytes,
  eth_getBlockByNumber: z.object({ timestamp: optional, baseFeePerGas: optional }).nullable(),
  eth_getLogs: z.array(z.object({ topics: z.array(bytes), data: bytes, blockNumber: optional })),
  eth_getTransactionByHash: transaction.nullable(),
  eth_getTransactionReceipt: receipt.nullable(),
};

/** Why a node's result cannot be the answer to this method, if it cannot. */
export function faultInResult(method: string, result: unknown): string | undefined {
  const error = RESULTS[method]?.safeParse(result).error;
  return error && describeIssues(error, result);
}
