import { encodeFunctionData, type Abi, type AbiFunction, type Hex } from 'viem';
import { KernelError } from '../../../core/index.js';
import { EvmError } from '../errors.js';
import { coerceArguments, readArguments } from '../abi/arguments.js';
import { chooseFunction } from '../abi/choose-function.js';
import { decodeCall, decodeValues, formatCall, signatureOf } from '../abi/decode.js';
import { resolveAddress } from '../chain/addresses.js';
import { parseNative } from '../chain/amounts.js';
import { openChain, type Chain } from '../chain/chain.js';
import { networkFields } from '../chain/networks.js';
import { isExecutionFailure } from '../chain/rpc.js';
import type { Context } from '../context.js';
import { prepare } from '../prepare/prepare.js';
import { reasonOf, type Draft } from '../prepare/simulate.js';
import type { InteractionInput, InteractionOutput } from '../tools/prepare-contract-interaction.js';
import { findContract } from './find-contract.js';

async function read(
  chain: Chain,
  { from, to, data }: Draft & { data: Hex },
  item: AbiFunction,
  abi: Abi,
): Promise<Pick<InteractionOutput, 'summary' | 'call' | 'outputs'>> {
  const returned = await chain
    .request({ method: 'eth_call', params: [{ from, to, data }, 'latest'] })
    .catch((error: unknown) => {
      if (!isExecutionFailure(error)) throw error;
      throw new EvmError('WOULD_REVERT', `${item.name} reverted: ${reasonOf(error, abi)}.`);
    });
  const outputs = decodeValues(item.outputs, returned);
  if (!outputs) {
    throw new KernelError(
      'INVALID_ARGUMENTS',
      `What ${signatureOf(item)} returned does not fit the ABI.`,
      {
        hint: 'Check that the ABI belongs to this contract.',
      },
    );
  }
  const call = decodeCall(data, [item]);
  const summary = `${call ? formatCall(call) : item.name} returned ${formatCall({ name: '', args: outputs })}.`;
  return { summary, call, outputs };
}

/** Answers a view function at once, and prepares a transaction for any other. */
export async function interact(
  input: InteractionInput,
  context: Context,
): Promise<InteractionOutput> {
  const chain = openChain(input.networkName, context);
  const value = parseNative(input.valueEth ?? '0', chain.network);
  const given = readArguments(input.functionArgs, 'functionArgs');
  const from = input.userAddress ? await resolveAddress(input.userAddress, chain) : undefined;

  const {
    address: to,
    name: contractName,
    abi,
  } = await findContract(chain, { ...input, userAddress: from });
  const item = chooseFunction(abi, input.functionName, Object.keys(given).length);
  if (value > 0n && item.stateMutability !== 'payable') {
    throw new EvmError('WOULD_REVERT', `${signatureOf(item)} is not payable.`, {
      hint: 'Leave valueEth out.',
    });
  }
  const args = await coerceArguments(item, given, (text) => resolveAddress(text, chain));
  const draft = { from, to, value, data: encodeFunctionData({ abi: [item], args }) };

  const subject = { ...networkFields(chain.network), contractAddress: to, contractName };
  return item.stateMutability === 'view' || item.stateMutability === 'pure'
    ? { type: 'contractRead', ...subject, ...(await read(chain, draft, item, abi)) }
    : { type: 'contractWrite', ...subject, ...(await prepare(chain, draft, { abi })) };
}
