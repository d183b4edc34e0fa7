import { formatGwei, getAddress, toHex, type Abi, type Address } from 'viem';
import { isToolError } from '../../../core/index.js';
import { decodeCall, decodeLog, decodeRevert } from '../abi/decode.js';
import { parseAbi } from '../abi/parse-abi.js';
import { parseHash } from '../chain/addresses.js';
import { formatNative } from '../chain/amounts.js';
import { codeAt, openChain, type Chain } from '../chain/chain.js';
import { isExecutionFailure, NodeError } from '../chain/rpc.js';
import type { Context } from '../context.js';
import { identify } from '../contracts/find-contract.js';
import { toIsoTime } from '../history/entry.js';
import type { DetailsInput, DetailsOutput } from '../tools/get-transaction-details.js';
import { describeStatus, fetchTransaction, type Fetched } from './transaction-status.js';

const MAX_LOGS = 100;
// Each may cost a request to an explorer that allows three a second.
const MAX_ABI_LOOKUPS = 3;

/** A failed look-up costs only the decoding, so it becomes a note. */
async function lookUpAbis(
  chain: Chain,
  addresses: readonly Address[],
  notes: string[],
): Promise<Map<Address, Abi>> {
  const abis = new Map<Address, Abi>();
  for (const address of [...new Set(addresses)].slice(0, MAX_ABI_LOOKUPS)) {
    try {
      const code = await codeAt(chain, address);
      const contract = code === '0x' ? undefined : await identify(chain, address, code);
      if (contract) abis.set(address, contract.abi);
    } catch (error) {
      if (!isToolError(error)) throw error;
      notes.push(`The ABI of ${address} could not be looked up. ${error.message}`);
      break;
    }
  }
  return abis;
}

/** Receipts hold no reason, so the call is run again on the state before its block. */
async function replayForReason(
  chain: Chain,
  { transaction, receipt }: Fetched,
  abi: Abi,
): Promise<string | undefined> {
  if (receipt?.status !== '0x0') return undefined;
  const { from, to, input: data, value, gas } = transaction;
  const before = toHex(BigInt(receipt.blockNumber) - 1n);
  try {
    await chain.request({ method: 'eth_call', params: [{ from, to, data, value, gas }, before] });
    return undefined;
  } catch (error) {
    if (!(error instanceof NodeError)) throw error;
    return isExecutionFailure(error)
      ? (decodeRevert(error.revertData, abi) ?? error.reason)
      : undefined;
  }
}

async function describeInclusion(
  chain: Chain,
  { transaction, receipt }: Fetched,
): Promise<Partial<DetailsOutput>> {
  const quoted = receipt?.effectiveGasPrice ?? transaction.gasPrice ?? transaction.maxFeePerGas;
  if (quoted == null) return {};
  const gasPrice = BigInt(quoted);
  if (!receipt) return { gasPriceGwei: formatGwei(gasPrice) };
  const [block, latest] = await Promise.all([
    chain.request({ method: 'eth_getBlockByNumber', params: [receipt.blockNumber, false] }),
    chain.request({ method: 'eth_blockNumber' }),
  ]);
  const blobFee = BigInt(receipt.blobGasUsed ?? 0) * BigInt(receipt.blobGasPrice ?? 0);
  const fee = BigInt(receipt.gasUsed) * gasPrice + BigInt(receipt.l1Fee ?? 0) + blobFee;
  return {
    gasPriceGwei: formatGwei(gasPrice),
    gasUsed: String(BigInt(receipt.gasUsed)),
    fee: formatNative(fee),
    feeWei: String(fee),
    time: block ? toIsoTime(block.timestamp) : undefined,
    confirmations: Number(latest) - Number(receipt.blockNumber) + 1,
  };
}

export async function readDetails(input: DetailsInput, context: Context): Promise<DetailsOutput> {
  const chain = openChain(input.networkName, context);
  const supplied = input.abi ? parseAbi(input.abi) : [];
  const fetched = await fetchTransaction(chain, parseHash(input.hash));
  const { transaction, receipt } = fetched;
  const to = transaction.to ? getAddress(transaction.to) : undefined;
  const callee = transaction.input === '0x' ? undefined : to;

  const allLogs = receipt?.logs ?? [];
  const logs = allLogs
    .slice(0, MAX_LOGS)
    .map(({ address, topics, data }) => ({ address: getAddress(address), topics, data }));
  const notes =
    allLogs.length > MAX_LOGS
      ? [`Only the first ${MAX_LOGS} of ${allLogs.length} logs are shown.`]
      : [];
  const abis = await lookUpAbis(
    chain,
    [...(callee ? [callee] : []), ...logs.map(({ address }) => address)],
    notes,
  );
  const abiOf = (address?: Address): Abi => [
    ...supplied,
    ...((address && abis.get(address)) ?? []),
  ];

  return {
    ...describeStatus(chain, fetched),
    ...(await describeInclusion(chain, fetched)),
    to,
    value: formatNative(BigInt(transaction.value)),
    valueWei: String(BigInt(transaction.value)),
    gasLimit: String(BigInt(transaction.gas)),
    selector: callee && transaction.input.slice(0, 10),
    call: callee && decodeCall(transaction.input, abiOf(callee)),
    revertReason: await replayForReason(chain, fetched, abiOf(to)),
    logs: logs.map((log) => {
      const event = decodeLog(log, abiOf(log.address));
      return event ? { address: log.address, event } : log;
    }),
    notes,
  };
}
