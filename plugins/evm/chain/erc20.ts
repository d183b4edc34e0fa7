import { erc20Abi, erc20Abi_bytes32, hexToString, type Address, type Hex } from 'viem';
import { oneLine } from '../errors.js';
import { tryRead, type Chain } from './chain.js';

const MAX_SYMBOL_LENGTH = 20;

export interface Erc20 {
  address: Address;
  /** Chosen by the token's author, so no proof of which token it is. */
  symbol?: string;
  decimals: number;
}

async function readSymbol(chain: Chain, address: Address): Promise<string | undefined> {
  const text = await tryRead<string>(chain, address, { abi: erc20Abi, functionName: 'symbol' });
  if (text !== undefined) return text;
  // Some early tokens, such as MKR, return bytes32.
  const bytes = await tryRead<Hex>(chain, address, {
    abi: erc20Abi_bytes32,
    functionName: 'symbol',
  });
  return bytes && hexToString(bytes);
}

/** Undefined if the contract gives no decimals: amounts are never scaled by a guess. */
export async function readErc20(chain: Chain, address: Address): Promise<Erc20 | undefined> {
  const [decimals, symbol = ''] = await Promise.all([
    tryRead<number>(chain, address, { abi: erc20Abi, functionName: 'decimals' }),
    readSymbol(chain, address),
  ]);
  if (decimals === undefined || decimals > 255) return undefined;
  return { address, decimals, symbol: oneLine(symbol, MAX_SYMBOL_LENGTH) || undefined };
}
