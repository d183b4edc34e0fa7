import { encodeFunctionData, erc20Abi, formatUnits, type Address } from 'viem';
import { clip, isToolError, KernelError } from '../../../core/index.js';
import { EvmError } from '../errors.js';
import { looksLikeEnsName, resolveAddress } from '../chain/addresses.js';
import { parseAmount } from '../chain/amounts.js';
import { openChain, tryRead, type Chain } from '../chain/chain.js';
import { readErc20, type Erc20 } from '../chain/erc20.js';
import { networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import { prepare } from '../prepare/prepare.js';
import type { TokenBalanceInput, TokenBalanceOutput } from '../tools/get-token-balance.js';
import type { TokenTransferInput, TokenTransferOutput } from '../tools/prepare-token-transfer.js';
import { addressOfNamed } from './find-contract.js';

async function addressOfToken(chain: Chain, text: string, holder: Address): Promise<Address> {
  if (/^0x/i.test(text) || looksLikeEnsName(text)) return resolveAddress(text, chain);
  return addressOfNamed(chain, text, holder).catch((error: unknown) => {
    if (!isToolError(error) || error.code !== 'CONTRACT_NOT_FOUND') throw error;
    throw new EvmError(
      'MISSING_ARGUMENTS',
      `What is the address of the token "${clip(text)}" on ${chain.network.name}?`,
      {
        hint: 'Anyone can give a token any symbol, so a symbol is never looked up.',
      },
    );
  });
}

async function readHolding(
  chain: Chain,
  text: string,
  holder: Address,
): Promise<{ token: Erc20; units: bigint }> {
  const address = await addressOfToken(chain, text, holder);
  const [token, units] = await Promise.all([
    readErc20(chain, address),
    tryRead<bigint>(chain, address, { abi: erc20Abi, functionName: 'balanceOf', args: [holder] }),
  ]);
  if (token && units !== undefined) return { token, units };
  const message = `${address} on ${chain.network.name} is not an ERC-20 token: it gives no decimals or no balance.`;
  throw new KernelError('INVALID_ARGUMENTS', message, {
    hint: 'Check the address and the network.',
  });
}

export async function readTokenBalance(
  input: TokenBalanceInput,
  context: Context,
): Promise<TokenBalanceOutput> {
  const chain = openChain(input.networkName, context);
  const address = await resolveAddress(input.address, chain);
  const { token, units } = await readHolding(chain, input.token, address);
  return {
    ...networkFields(chain.network),
    address,
    token,
    balance: formatUnits(units, token.decimals),
    units: String(units),
  };
}

export async function prepareTokenTransfer(
  input: TokenTransferInput,
  context: Context,
): Promise<TokenTransferOutput> {
  const chain = openChain(input.networkName, context);
  const from = await resolveAddress(input.address, chain);
  const recipient = await resolveAddress(input.to, chain);
  const { token, units: held } = await readHolding(chain, input.token, from);
  const units = parseAmount(input.amount, token);
  if (units > held) {
    const [has, needs] = [held, units].map((amount) => formatUnits(amount, token.decimals));
    const message = `The balance of ${from} is ${has} ${token.symbol ?? 'tokens'}, which does not cover ${needs}.`;
    throw new EvmError('INSUFFICIENT_FUNDS', message, { hint: 'Send less.' });
  }
  const data = encodeFunctionData({
    abi: erc20Abi,
    functionName: 'transfer',
    args: [recipient, units],
  });
  return { ...(await prepare(chain, { from, to: token.address, data, value: 0n })), token };
}
