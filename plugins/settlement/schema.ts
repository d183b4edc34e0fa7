import { z } from '../../core/index.js';
import { NETWORK_NAMES } from './networks.js';

/** For a contract of the builder's own on the runtime's books. */
export const CUSTOM = 'custom';

const MAX_SIGNERS = 32;
const address = z.string().max(200);

export const settlementInput = z.object({
  template: z
    .string()
    .max(100)
    .describe(
      'escrow, subscription, payment_splitter, streaming_payment, multisig_treasury, another template that holds money, or custom',
    ),
  limit_drops: z
    .union([z.number(), z.string().max(100)], {
      error: 'expected a whole number of drops, as a number or a string',
    })
    .describe('Most drops that the guardrail lets one payment send; as a string from 2^53 up'),
  dest: address.optional().describe('The only payee that the guardrail allows (r... or X-address)'),
  cluster_account: address.optional().describe('The account that takes deposits and pays out'),
  network: z.enum(NETWORK_NAMES).default('testnet').describe('The Xahau network'),
  signers: z
    .array(address)
    .max(MAX_SIGNERS)
    .optional()
    .describe("Each node's signer address, for the SignerListSet"),
  quorum: z
    .number()
    .int()
    .min(1)
    .max(MAX_SIGNERS)
    .optional()
    .describe('Nodes needed to sign, and to attest a ledger fact; two thirds by default'),
  servers: z
    .array(z.string().max(2000))
    .max(MAX_SIGNERS)
    .optional()
    .describe('Xahau JSON-RPC URLs; a majority must agree. Mainnet needs two hosts or more'),
});

export const settlementOutput = z.object({
  template: z.string(),
  network: z.enum(NETWORK_NAMES),
  networkId: z.number(),
  limitDrops: z.union([z.number(), z.string()]).describe('A string only from 2^53 up'),
  clusterAccount: z.string().optional(),
  dest: z
    .object({ address: z.string(), accountId: z.string(), tag: z.number().optional() })
    .optional(),
  files: z.record(z.string(), z.string()).describe('To write over the generated project'),
  dependencies: z.record(z.string(), z.string()).describe("To add to the project's package.json"),
  signerListSet: z
    .object({
      TransactionType: z.literal('SignerListSet'),
      Account: z.string(),
      NetworkID: z.number(),
      SignerQuorum: z.number(),
      SignerEntries: z.array(
        z.object({ SignerEntry: z.object({ Account: z.string(), SignerWeight: z.number() }) }),
      ),
    })
    .describe('Unsigned; the wallet adds Fee and Sequence'),
  create: z.string().describe("Writes the Hook's source"),
  build: z.string().describe('Compiles the Hook'),
  prove: z.string().describe("Proves the Hook's code"),
  proveExitCodes: z.array(z.object({ code: z.number(), meaning: z.string() })),
  install: z.string().describe('Prints the unsigned SetHook'),
  steps: z.array(z.string()).describe('What to do, in order'),
  notes: z.array(z.string()),
});

export type SettlementInput = z.output<typeof settlementInput>;
export type SettlementOutput = z.input<typeof settlementOutput>;
