// What a scenario may say of the local Xahau.
import { isValidClassicAddress } from 'ripple-address-codec';
import { z } from '../../../core/index.js';

const MAX_DROPS = 10n ** 17n;
const MAX_BLOB_BYTES = 128 * 1024;
const DROPS = 'expected a whole number of drops, up to 10^17; 1 XAH is 1000000';

const address = z.string().refine(isValidClassicAddress, 'expected a classic address, r…');
const drops = z
  .union([z.int(), z.string()], DROPS)
  .transform(String)
  .refine((text) => /^(?:0|[1-9]\d{0,17})$/.test(text) && BigInt(text) <= MAX_DROPS, DROPS);
const someDrops = drops.refine((text) => text !== '0', 'expected 1 drop or more');
const count = z.int().min(0);
const tag = count.max(2 ** 32 - 1);

export const LIES = ['inflate', 'invent', 'hide', 'fail', 'fee'] as const;

const serverFault = z.strictObject({
  node: z.int().min(1).optional(),
  url: z.url().optional(),
  lag: count.optional(),
  keeps: count.min(1).optional(),
  down: z.boolean().optional(),
  hang: z.boolean().optional(),
  busy: z.boolean().optional(),
  delayMs: count.optional(),
  omit: z.array(z.string()).optional(),
  lie: z.enum(LIES).optional(),
  dropsSubmissions: z.boolean().optional(),
  losesSubmitReplies: z.boolean().optional(),
});

export const setupSchema = z.strictObject({
  account: address.optional(),
  networkId: count.optional(),
  servers: z.array(z.url({ protocol: /^https?$/ })).optional(),
  drops: drops.optional(),
  signers: z.array(address).max(32).optional(),
  quorum: count.min(1).optional(),
  guardrail: z.strictObject({ limitDrops: drops, destination: address.optional() }).optional(),
});

const deposit = z.strictObject({
  drops: someDrops,
  user: z.string().min(1).optional(),
  tag: tag.optional(),
  from: address.optional(),
  to: address.optional(),
  type: z.enum(['Payment', 'Remit']).optional(),
  delivered: someDrops.optional(),
  tokens: count.max(32).optional(),
  blobBytes: count.max(MAX_BLOB_BYTES).optional(),
});

const funding = z.strictObject({
  account: address,
  drops: drops.optional(),
  requiresTag: z.boolean().optional(),
  hookFee: count.optional(),
});

const transaction = z.looseObject({
  TransactionType: z.string().default('Payment'),
  Account: address.optional(),
  Destination: address.optional(),
  Amount: z.union([drops, z.looseObject({})]).optional(),
  Fee: drops.optional(),
});

export const stepSchema = z.strictObject({
  fund: z.array(funding).optional(),
  deposit: z.array(deposit).optional(),
  send: z.array(transaction).optional(),
  servers: z.array(serverFault).optional(),
  load: count.min(1).optional(),
  close: count.max(1e9).optional(),
});

export const expectationSchema = z.strictObject({
  payments: z
    .array(
      z.strictObject({
        to: address,
        drops: drops.optional(),
        tag: tag.optional(),
        result: z.string().default('tesSUCCESS'),
      }),
    )
    .optional(),
  balances: z.record(address, drops).optional(),
});

export type Setup = z.output<typeof setupSchema>;
export type Step = z.output<typeof stepSchema>;
export type Deposit = z.output<typeof deposit>;
export type ServerFault = z.output<typeof serverFault>;
export type Expectation = z.output<typeof expectationSchema>;
