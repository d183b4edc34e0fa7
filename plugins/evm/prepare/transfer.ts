import { resolveAddress } from '../chain/addresses.js';
import { parseNative } from '../chain/amounts.js';
import { openChain } from '../chain/chain.js';
import type { Context } from '../context.js';
import type { Prepared } from '../schemas/outputs.js';
import type { TransferInput } from '../tools/prepare-transaction.js';
import { prepare } from './prepare.js';

export async function prepareTransfer(input: TransferInput, context: Context): Promise<Prepared> {
  const chain = openChain(input.networkName, context);
  const value = parseNative(input.amount, chain.network);
  const from = await resolveAddress(input.address, chain);
  const to = await resolveAddress(input.to, chain);
  return prepare(chain, { from, to, value });
}
