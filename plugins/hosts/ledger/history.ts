import { z } from '../../../core/index.js';
import { PARAMETER_NAMES } from './records.js';
import type { XahauServer } from './server.js';
import { hex } from './snapshot.js';

const PAGE_SIZE = 200;
const MAX_PAGES = 100;
const XAHAU_EPOCH = 946_684_800;

const upperHex = hex.toUpperCase();
const parameter = z.object({
  HookParameter: z.object({ HookParameterName: upperHex, HookParameterValue: upperHex }).partial(),
});
const deleted = z.object({ LedgerIndex: upperHex, FinalFields: z.object({ URI: hex }) });

const rowSchema = z.object({
  validated: z.boolean().optional(),
  tx: z.object({
    hash: upperHex,
    date: z.int(),
    TransactionType: z.string(),
    Account: z.string(),
    Destination: z.string().optional(),
    Amount: z.unknown().optional(),
    URITokenID: upperHex.optional(),
    HookParameters: z.array(parameter).default([]),
    Memos: z.array(z.object({ Memo: z.object({ MemoData: hex.optional() }) })).default([]),
  }),
  meta: z.object({
    TransactionResult: z.string(),
    AffectedNodes: z
      .array(z.object({ DeletedNode: deleted.optional().catch(undefined) }))
      .catch([]),
  }),
});

const pageSchema = z.object({ transactions: z.array(rowSchema), marker: z.unknown().optional() });

/** A transaction that succeeded. */
export interface Transaction {
  hash: string;
  /** Unix seconds. */
  time: number;
  type: string;
  from: string;
  to?: string;
  amount?: unknown;
  tokenId?: string;
  /** The URI of the token that it burnt. */
  burntUri?: string;
  /** Evernode's name for it, such as evnExtendLease. */
  event?: string;
  /** The token or the request that the event is about. */
  subject?: string;
  memo?: Buffer;
}

function toTransaction({ tx, meta }: z.output<typeof rowSchema>): Transaction {
  const valueOf = (name: string): string | undefined =>
    tx.HookParameters.find(({ HookParameter }) => HookParameter.HookParameterName === name)
      ?.HookParameter.HookParameterValue;
  const event = valueOf(PARAMETER_NAMES.event);
  const memo = tx.Memos[0]?.Memo.MemoData;
  const burnt = meta.AffectedNodes.map(({ DeletedNode }) => DeletedNode).find(
    (node) => node?.LedgerIndex === tx.URITokenID && node,
  );
  return {
    hash: tx.hash,
    time: tx.date + XAHAU_EPOCH,
    type: tx.TransactionType,
    from: tx.Account,
    to: tx.Destination,
    amount: tx.Amount,
    tokenId: tx.URITokenID,
    burntUri: burnt?.FinalFields.URI,
    event: event && Buffer.from(event, 'hex').toString('latin1'),
    subject: valueOf(PARAMETER_NAMES.data),
    memo: memo === undefined ? undefined : Buffer.from(memo, 'hex'),
  };
}

/** Pages of an account's history up to `ledger`, newest first, as far back as the server has it. */
export async function* readHistory(
  server: XahauServer,
  account: string,
  ledger: number,
): AsyncGenerator<Transaction[]> {
  const range = { ledger_index_min: -1, ledger_index_max: ledger };
  const seen = new Set<string>();
  let marker: unknown;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const params = { account, ...range, limit: PAGE_SIZE, marker };
    const page = await server.call('account_tx', params, pageSchema);
    yield (page?.transactions ?? [])
      .filter(
        ({ validated, meta }) => validated !== false && meta.TransactionResult === 'tesSUCCESS',
      )
      .filter(({ tx }) => !seen.has(tx.hash) && seen.add(tx.hash))
      .map(toTransaction);
    if (!page?.marker) return;
    marker = page.marker;
  }
  throw server.incomplete(`has more history than the ${MAX_PAGES} pages that are read`);
}
