import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';

const input = z.object({
  crypto: field.name.describe('Symbol or CoinGecko id, such as eth or usd-coin'),
  currencies: field.optional(field.list, 'Comma list. usd,eur by default'),
});

const output = z.object({
  id: z.string(),
  prices: z.record(z.string(), z.string()).describe('Unrounded decimals, by currency'),
  updatedAt: z.string().optional(),
  source: z.string(),
  notes: z.array(z.string()),
});

export type PriceInput = z.output<typeof input>;
export type PriceOutput = z.input<typeof output>;

export const getPrice = defineTool({
  name: 'getPrice',
  description: "Read a coin's market price from CoinGecko.",
  examples: [
    'the price of ETH',
    'how much is BTC?',
    'what is the coin worth?',
    'SOL to USD',
    'ETH in euros',
    'the market price of a token today',
    'how much does AVAX cost?',
    'the exchange rate of ETH',
    'the value of BTC',
    'convert ETH to dollars',
    'check the price',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readPrice } = await importOptional(() => import('../reads/price.js'));
    return readPrice(args, context);
  },
});
