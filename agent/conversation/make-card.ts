import {
  decodeAbiParameters,
  encodeAbiParameters,
  formatEther,
  getAddress,
  parseAbiItem,
  toFunctionSelector,
} from 'viem';
import type { AbiFunction, Hex } from 'viem';
import { z, type ToolError } from '../../core/index.js';
import { ChatError } from '../errors.js';
import type { Card, DecodedCall, Json, Network, Transaction, Wallet } from '../protocol.js';

const address = z.string().regex(/^0x[\da-f]{40}$/i);
const quantity = z.string().regex(/^0x[\da-f]+$/i);

// Keys that are not listed are dropped: the wallet gets nothing that the card does not show.
const transactionSchema = z.object({
  from: address.optional(),
  to: address.optional(),
  data: z
    .string()
    .regex(/^0x([\da-f]{2})*$/i)
    .optional(),
  value: quantity.default('0x0'),
  gas: quantity.optional(),
  chainId: quantity,
});

/** What the tool says beside the bytes. Any tool may prepare a transaction, so none is required. */
const remarksSchema = z.object({
  summary: z.string().optional().catch(undefined),
  contractName: z.string().optional().catch(undefined),
  bytecode: z.string().optional().catch(undefined),
  fee: z.object({ amount: z.string() }).optional().catch(undefined),
  warnings: z.array(z.object({ message: z.string() })).catch([]),
  call: z
    .object({ signature: z.string(), args: z.array(z.object({ name: z.string().optional() })) })
    .optional()
    .catch(undefined),
});

const toJson = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? String(each) : each)),
  );

/** Takes only the signature and the names from the tool. The values are read from the bytes. */
function decodeCall(
  data: Hex,
  isDeployment: boolean,
  { call: claimed, bytecode }: z.output<typeof remarksSchema>,
): DecodedCall | undefined {
  try {
    const types = claimed?.signature.replace(/^[^(]*/, '');
    const signature = isDeployment ? `deploy${types}` : claimed?.signature;
    const item = parseAbiItem(`function ${signature}` as string) as AbiFunction;
    const head = isDeployment ? String(bytecode) : toFunctionSelector(item);
    const values = decodeAbiParameters(item.inputs, `0x${data.slice(head.length)}`);
    const encoded = head + encodeAbiParameters(item.inputs, values).slice(2);
    if (encoded.toLowerCase() !== data.toLowerCase()) return undefined;
    const args = item.inputs.map(({ type }, index) => ({
      name: claimed?.args[index]?.name ?? '',
      type,
      value: toJson(values[index]),
    }));
    return { name: isDeployment ? 'constructor' : item.name, args };
  } catch {
    return undefined;
  }
}

export const isPrepared = (output: Json): boolean =>
  typeof output.transaction === 'object' &&
  output.transaction !== null &&
  'chainId' in output.transaction;

const refuse = (problem: string): ToolError =>
  new ChatError('CARD_REFUSED', `The prepared transaction ${problem}, so it cannot be confirmed.`);

export function makeCard(
  output: Json,
  wallet: Wallet,
  networks: readonly Network[],
  expiresAt: number,
): { card: Card; transaction: Transaction } {
  const parsed = transactionSchema.safeParse(output.transaction).data;
  if (!parsed) throw refuse('is malformed');
  const transaction = { ...parsed, from: parsed.from ?? wallet.account };
  if (getAddress(transaction.from) !== wallet.account)
    throw refuse('is from another account than yours');
  const network = networks.find(({ chainId }) => chainId === Number(transaction.chainId));
  if (!network) throw refuse(`is for chain ${Number(transaction.chainId)}, which is not supported`);

  const remarks = remarksSchema.parse(output);
  const to = transaction.to && getAddress(transaction.to);
  const data = transaction.data === '0x' ? undefined : (transaction.data as Hex | undefined);
  const call = data && decodeCall(data, !to, remarks);
  const warnings = remarks.warnings.map(({ message }) => message);
  if (to && data && !call)
    warnings.push('The call data could not be decoded, so what it does is unknown.');
  const amount = `${formatEther(BigInt(transaction.value))} ${network.symbol}`;
  const action = data ? `Call ${call?.name ?? 'a contract'}` : `Send ${amount}`;
  const card: Card = {
    state: 'open',
    expiresAt,
    title: to ? action : `Deploy ${remarks.contractName ?? 'a contract'}`,
    network,
    from: wallet.account,
    to,
    amount,
    call,
    data,
    summary: remarks.summary,
    fee: remarks.fee && `${remarks.fee.amount} ${network.symbol}`,
    warnings,
  };
  return { card, transaction };
}
