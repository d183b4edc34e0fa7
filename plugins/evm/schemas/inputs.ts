import { z } from '../../../core/index.js';

const MAX_SOURCE_LENGTH = 1_000_000;
const MAX_JSON_LENGTH = 1_000_000;
const MAX_EXACT_DIGITS = 15;

function isExact(number: number): boolean {
  if (Number.isInteger(number)) return Number.isSafeInteger(number);
  return number.toExponential().replace(/e.*|\D/g, '').length <= MAX_EXACT_DIGITS;
}

/** A string field that also takes the number, list or object that the string would spell. */
function spelled(maxLength: number): z.ZodType<string> {
  return z.preprocess((value, context) => {
    if (value === null || (typeof value !== 'number' && typeof value !== 'object')) return value;
    return JSON.stringify(value, (_, item: unknown) => {
      if (typeof item === 'number' && !isExact(item)) {
        context.addIssue('a JSON number this long may have lost digits: send it as a string');
      }
      return item;
    });
  }, z.string().trim().max(maxLength));
}

/** Forms and models send "" for a field that they mean to leave out. */
export function optional(
  field: z.ZodType<string>,
  description: string,
): z.ZodType<string | undefined> {
  return field
    .transform((text) => text || undefined)
    .optional()
    .describe(description);
}

export const name = z.string().trim().max(256);
export const networkName = spelled(100).describe(
  'Name or chain id, such as sepolia, base, anvil or 8453',
);
export const address = name.describe('0x address or ENS name');
export const hash = name.describe('Transaction hash');
export const amount = spelled(400);
export const list = spelled(200);
export const json = spelled(MAX_JSON_LENGTH);
export const source = z
  .string()
  .max(MAX_SOURCE_LENGTH)
  .regex(/\S/, 'expected Solidity source, not empty text')
  .describe('Solidity source. May import @openzeppelin/contracts 5');
export const token = name.describe("The token's address, or its name in the registry");

export const abi = optional(
  json,
  'ABI as JSON, or one signature a line. Not needed for a registered or verified contract',
);
export const sender = optional(
  name,
  "The sender's address, from which the transaction is simulated",
);
export const valueEth = optional(
  amount,
  'Amount of native coin to send along, in whole coins, such as 0.1',
);
export const contractChoice = {
  contractAddress: optional(name, 'Address of any contract'),
  contractName: optional(name, 'Name of a registered contract'),
};
