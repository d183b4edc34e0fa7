import { maxUint128, toHex, type Abi, type Address, type Hex } from 'viem';
import type { ToolError } from '../../../core/index.js';
import { EvmError } from '../errors.js';
import { decodeRevert } from '../abi/decode.js';
import type { Chain } from '../chain/chain.js';
import type { Payload } from '../chain/fees.js';
import { isExecutionFailure, type NodeError } from '../chain/rpc.js';

// Not the zero address, which many contracts refuse, and which a local chain may treat as rich.
const STAND_IN_SENDER = '0x1111111111111111111111111111111111111112';

export interface Draft extends Payload {
  from?: Address;
}

export const reasonOf = (error: NodeError, abi: Abi): string =>
  decodeRevert(error.revertData, abi) ?? `the node says "${error.reason}"`;

/** What the node's own words leave out. */
function explain(error: NodeError, { data }: Draft, abi: Abi): string {
  if (/code ?size|size ?limit/i.test(error.reason))
    return "its code is over the chain's size limit, which is 24,576 bytes on most";
  const isSilent = !error.revertData || error.revertData === '0x';
  return !data && isSilent
    ? 'the recipient is a contract that does not accept the payment'
    : reasonOf(error, abi);
}

export function wouldRevert(subject: string, reason: string): ToolError {
  return new EvmError('WOULD_REVERT', `The ${subject} would fail: ${reason}.`, {
    hint: 'Nothing was prepared. Check the sender, the arguments and the amount.',
  });
}

/** Runs the draft on the node without sending it. Gives its gas and what it returns. */
export async function simulate(
  chain: Chain,
  draft: Draft,
  abi: Abi,
): Promise<{ gas: bigint; returned: Hex }> {
  const { from = STAND_IN_SENDER, to, data, value } = draft;
  const funds = !draft.from && value > 0n ? [{ [from]: { balance: toHex(maxUint128) } }] : [];
  const call = { from, to, data, value: toHex(value) };
  const params = [call, 'latest', ...funds] as [typeof call, 'latest'];
  try {
    // In this order, since more nodes give a revert's bytes for a call than for an estimate.
    const returned = await chain.request({ method: 'eth_call', params });
    return { gas: BigInt(await chain.request({ method: 'eth_estimateGas', params })), returned };
  } catch (error) {
    if (!isExecutionFailure(error)) throw error;
    const subject = to ? 'transaction' : 'deployment';
    const reason = explain(error, draft, abi);
    if (draft.from) throw wouldRevert(subject, reason);
    const message = `From a stand-in sender the ${subject} would fail: ${reason}. Which address will send it?`;
    throw new EvmError('MISSING_SENDER', message, { hint: 'Give it as userAddress.' });
  }
}
