import { z } from '../../../core/index.js';

const text = z.string();
const maybeText = text.optional();

export const onNetwork = { networkName: text, chainId: z.int(), symbol: text };

export const networkInfo = z.object({
  ...onNetwork,
  displayName: text,
  testnet: z.boolean(),
  local: z.boolean(),
  aliases: z.array(text),
  explorerUrl: maybeText,
  walletParams: z
    .object({
      chainId: text,
      chainName: text,
      rpcUrls: z.array(text),
      nativeCurrency: z.object({ name: text, symbol: text, decimals: z.int() }),
      blockExplorerUrls: z.array(text).optional(),
    })
    .describe('For wallet_addEthereumChain. Holds no key'),
});

export const parameter = z.object({ name: text, type: text });
export const namedValue = parameter.extend({
  value: z.unknown().describe('Integers are decimal strings'),
});
export type NamedValue = z.output<typeof namedValue>;

export const decodedCall = z.object({ name: text, signature: text, args: z.array(namedValue) });
export type DecodedCall = z.output<typeof decodedCall>;

export const erc20 = z.object({ address: text, symbol: maybeText, decimals: z.int() });

const warning = z.object({ code: text, message: text });
export type Warning = z.output<typeof warning>;

export const prepared = z.object({
  ...onNetwork,
  summary: text.describe("Made from the transaction's own bytes"),
  warnings: z.array(warning),
  transaction: z
    .object({
      from: maybeText,
      to: maybeText,
      data: maybeText,
      value: text,
      gas: maybeText,
      chainId: text,
    })
    .describe("Unsigned. Pass it to the wallet's eth_sendTransaction"),
  value: text,
  valueWei: text,
  call: decodedCall.optional(),
  gasEstimate: text,
  fee: z.object({
    amount: text.describe('Expected, in the native coin, with any L1 part'),
    wei: text,
    maxAmount: text.describe('If all the gas is used and the base fee doubles'),
    maxWei: text,
    l1Wei: maybeText,
    gasPriceGwei: text,
  }),
});
export type Prepared = z.output<typeof prepared>;

export const historyEntry = z.object({
  hash: text,
  blockNumber: z.int(),
  time: text,
  from: text,
  to: maybeText,
  contractAddress: maybeText.describe('Of the contract that it created'),
  value: text,
  valueWei: text.describe('In the smallest unit of the coin or token'),
  symbol: text,
  token: maybeText,
  status: z.enum(['success', 'failed']),
  link: maybeText,
});
export type HistoryEntry = z.output<typeof historyEntry>;

export const compilerInfo = z.object({
  version: text,
  evmVersion: text,
  optimizerRuns: z.int(),
  viaIR: z.boolean(),
});

export const compilerMessage = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  message: text,
  file: maybeText,
  line: z.int().optional(),
  column: z.int().optional(),
});
export type CompilerMessage = z.output<typeof compilerMessage>;

export const listedContract = z.object({
  contractName: text,
  contractAddress: text,
  networkName: text,
  chainId: z.int(),
  deployTxHash: maybeText,
  userAddress: maybeText,
  savedAt: maybeText,
  verified: z.boolean().describe('False for an imported record, which was not checked on chain'),
  link: maybeText,
});
export type ListedContract = z.output<typeof listedContract>;

export const finding = z.object({
  rule: text,
  severity: z.enum(['high', 'medium', 'low']),
  contract: text,
  function: maybeText,
  line: z.int(),
  column: z.int(),
  message: text,
  fix: text,
  trace: z.array(z.object({ line: z.int(), note: text })),
});
export type Finding = z.output<typeof finding>;

export const savedFile = { fileName: text, path: text.describe('Where the server saved it') };
