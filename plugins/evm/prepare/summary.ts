import { formatUnits, size } from 'viem';
import { formatCall } from '../abi/decode.js';
import { formatNative } from '../chain/amounts.js';
import type { Erc20 } from '../chain/erc20.js';
import type { Network } from '../chain/networks.js';
import type { DecodedCall } from '../schemas/outputs.js';
import type { Draft } from './simulate.js';
import { isUnlimited } from './warnings.js';

const TRANSFER = 'transfer(address,uint256)';
const APPROVE = 'approve(address,uint256)';

export const movesTokens = (call?: DecodedCall): boolean =>
  call?.signature === TRANSFER || call?.signature === APPROVE;

function describeTokenCall({ signature, args }: DecodedCall, token: Erc20): string {
  const [party, units] = args.map(({ value }) => String(value)) as [string, string];
  const amount = `${formatUnits(BigInt(units), token.decimals)} ${token.symbol ?? 'tokens'}`;
  if (signature === TRANSFER) return `Send ${amount} (token ${token.address}) to ${party}`;
  const allowance = isUnlimited(units)
    ? `an unlimited amount of ${token.symbol ?? 'tokens'}`
    : amount;
  return `Let ${party} spend ${allowance} (token ${token.address})`;
}

/** One sentence on what the transaction does. `call` must have been decoded from its `data`. */
export function summarize(
  { from, to, data, value }: Draft,
  network: Network,
  call?: DecodedCall,
  token?: Erc20,
): string {
  const coins = `${formatNative(value)} ${network.symbol}`;
  const where = `${from ? ` from ${from}` : ''} on ${network.name}`;
  if (!data) return `Send ${coins} to ${to}${where}.`;

  let action: string;
  if (!to) {
    const setup = call ? ` with ${formatCall(call)}` : '';
    action = `Deploy a contract of ${size(data)} bytes${setup}`;
  } else if (call && token) {
    action = describeTokenCall(call, token);
  } else {
    action = `Call ${call ? formatCall(call) : data.slice(0, 10)} at ${to}`;
  }
  return `${action}${where}${value > 0n ? `, sending ${coins}` : ''}.`;
}
