import { formatGwei, size, toHex, type Abi, type Hex } from 'viem';
import { EvmError } from '../errors.js';
import { decodeCall, decodeValues, signatureOf } from '../abi/decode.js';
import { constructorOf } from '../abi/parse-abi.js';
import { formatNative } from '../chain/amounts.js';
import { balanceOf, type Chain } from '../chain/chain.js';
import { readErc20 } from '../chain/erc20.js';
import { readGasPrices, readL1Fee } from '../chain/fees.js';
import { networkFields } from '../chain/networks.js';
import type { DecodedCall, Prepared } from '../schemas/outputs.js';
import { simulate, wouldRevert, type Draft } from './simulate.js';
import { movesTokens, summarize } from './summary.js';
import { warningsFor } from './warnings.js';

export const TRANSFER_GAS = 21_000n;
// State may change between the estimate and the block. Unused gas is refunded.
const GAS_MARGIN_PERCENT = 20n;

/** What is needed to read the transaction's bytes. `bytecode` is for a deployment. */
interface Reader {
  abi?: Abi;
  bytecode?: Hex;
}

function decodeDraft({ data }: Draft, { abi = [], bytecode }: Reader): DecodedCall | undefined {
  if (!data) return undefined;
  if (!bytecode) return decodeCall(data, abi);
  const name = 'constructor';
  const { inputs } = constructorOf(abi);
  const args = decodeValues(inputs, `0x${data.slice(bytecode.length)}`);
  return args && { name, signature: signatureOf({ name, inputs }), args };
}

function requireFunds(
  { network }: Chain,
  { from, value }: Draft,
  balance: bigint | undefined,
  fee: bigint,
): void {
  if (balance === undefined || balance >= value + fee) return;
  const coins = (wei: bigint): string => `${formatNative(wei)} ${network.symbol}`;
  const need = `${coins(value)} ${fee > 0n ? `and a fee of about ${coins(fee)}` : 'and the fee'}`;
  throw new EvmError(
    'INSUFFICIENT_FUNDS',
    `The balance of ${from} on ${network.name} is ${coins(balance)}, which does not cover ${need}.`,
    {
      hint: 'Send less, or fund the account first.',
    },
  );
}

/** Simulates a draft, checks that the sender can pay, and gives what a wallet needs to send it. */
export async function prepare(chain: Chain, draft: Draft, reader: Reader = {}): Promise<Prepared> {
  const { network } = chain;
  const { from, to, data, value } = draft;
  const [balance, prices] = await Promise.all([
    from && balanceOf(chain, from),
    readGasPrices(chain),
  ]);
  requireFunds(chain, draft, balance, 0n);

  const { gas, returned } = await simulate(chain, draft, reader.abi ?? []);
  const call = decodeDraft(draft, reader);
  const token = to && movesTokens(call) ? await readErc20(chain, to) : undefined;
  if (token && size(returned) === 32 && BigInt(returned) === 0n) {
    throw wouldRevert(
      'transaction',
      'the token returns false, so the fee would be paid for nothing',
    );
  }

  const gasLimit = gas === TRANSFER_GAS ? gas : gas + (gas * GAS_MARGIN_PERCENT) / 100n;
  const l1Fee = await readL1Fee(chain, draft, gasLimit, prices);
  const fee = gas * prices.expected + (l1Fee?.onTopOfGas ?? 0n);
  const maxFee = gasLimit * prices.max + (l1Fee?.onTopOfGas ?? 0n);
  requireFunds(chain, draft, balance, fee);

  const warnings = warningsFor(draft, call);
  if (balance !== undefined && balance < value + maxFee) {
    const message =
      'The balance covers the expected fee but not the highest, so the wallet may refuse.';
    warnings.push({ code: 'LOW_BALANCE', message });
  }
  if (network.rollup === 'op-stack' && !l1Fee) {
    const message = 'The node gave no L1 data fee, so the real fee will be higher than shown.';
    warnings.push({ code: 'L1_FEE_UNKNOWN', message });
  }

  return {
    ...networkFields(network),
    summary: summarize(draft, network, call, token),
    warnings,
    transaction: {
      from,
      to,
      data,
      value: toHex(value),
      // A stand-in's gas may be too little for the real sender.
      gas: from && toHex(gasLimit),
      chainId: toHex(network.chainId),
    },
    value: formatNative(value),
    valueWei: String(value),
    call,
    gasEstimate: String(gas),
    fee: {
      amount: formatNative(fee),
      wei: String(fee),
      maxAmount: formatNative(maxFee),
      maxWei: String(maxFee),
      l1Wei: l1Fee && String(l1Fee.wei),
      gasPriceGwei: formatGwei(prices.expected),
    },
  };
}
