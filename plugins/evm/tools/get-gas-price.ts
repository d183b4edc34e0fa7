import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { onNetwork } from '../schemas/outputs.js';

const output = z.object({
  ...onNetwork,
  gasPriceWei: z.string(),
  gasPriceGwei: z.string(),
  gasPriceNative: z.string(),
  baseFeeGwei: z.string().optional(),
  maxPriorityFeeGwei: z.string().optional(),
  maxFeeGwei: z.string().optional(),
  transferFee: z.string().describe('In the native coin, with any L1 part'),
  transferL1Fee: z.string().optional(),
});

export type GasPriceOutput = z.input<typeof output>;

export const getGasPrice = defineTool({
  name: 'getGasPrice',
  description:
    "Read an EVM network's gas price and EIP-1559 fees, and the cost of a plain transfer.",
  examples: [
    'gas',
    'the gas price on Base',
    'estimate the network fees',
    'how much does a transaction cost?',
    'the cost of a transaction on Polygon',
    'how expensive is it to send a transfer?',
    'the cost of gas in gwei',
    'the average gas rate today',
    'is gas cheap?',
    'the fee to send 1 ETH',
    'gas on the network that I am connected to',
    'are the fees high or low?',
  ],
  input: z.object({ networkName: field.networkName }),
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readGasPrice } = await importOptional(() => import('../reads/gas-price.js'));
    return readGasPrice(args.networkName, context);
  },
});
