import { formatGwei, zeroAddress } from 'viem';
import { formatNative } from '../chain/amounts.js';
import { openChain } from '../chain/chain.js';
import { readGasPrices, readL1Fee } from '../chain/fees.js';
import { networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import { TRANSFER_GAS } from '../prepare/prepare.js';
import type { GasPriceOutput } from '../tools/get-gas-price.js';

export async function readGasPrice(networkName: string, context: Context): Promise<GasPriceOutput> {
  const chain = openChain(networkName, context);
  const prices = await readGasPrices(chain);
  const { expected, max, eip1559 } = prices;
  const l1Fee = await readL1Fee(chain, { to: zeroAddress, value: 0n }, TRANSFER_GAS, prices);
  return {
    ...networkFields(chain.network),
    gasPriceWei: String(expected),
    gasPriceGwei: formatGwei(expected),
    gasPriceNative: formatNative(expected),
    baseFeeGwei: eip1559 && formatGwei(eip1559.baseFee),
    maxPriorityFeeGwei: eip1559 && formatGwei(eip1559.priorityFee),
    maxFeeGwei: eip1559 && formatGwei(max),
    transferFee: formatNative(TRANSFER_GAS * expected + (l1Fee?.wei ?? 0n)),
    transferL1Fee: l1Fee && formatNative(l1Fee.wei),
  };
}
