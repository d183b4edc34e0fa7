// The JSON-RPC methods of an honest server, which may have only some of the ledgers.
import { isValidClassicAddress } from 'ripple-address-codec';
import { encode } from 'ripple-binary-codec';
import { isRecord } from '../../../core/index.js';
import { RESERVE, rootOf } from './apply.js';
import { BASE_FEE, feeFor, idOf, refusal } from './checks.js';
import { decodeSigned } from './ledger.js';
import type { Entry, Ledger, Pending, Transaction } from './types.js';

/** Below what a client may ask for, as a server may choose. */
const PAGE_SIZE = 25;

type Params = Record<string, unknown>;

export interface Server {
  ledger: Ledger;
  /** The first and the last ledger that it has. */
  first: number;
  last: number;
  relay(transaction: Pending): void;
}

const isAddress = (value: unknown): value is string =>
  typeof value === 'string' && isValidClassicAddress(value);

/** An account's root as it was in a ledger, from what later transactions say that they changed. */
function rootAt({ accounts, history }: Ledger, address: string, index: number): object | undefined {
  const account = accounts[address];
  if (!account) return undefined;
  let root: object = { ...rootOf(address, account), ...account.previous };
  for (let at = history.length - 1; (history[at]?.tx.ledger_index ?? 0) > index; at--) {
    for (const { CreatedNode, ModifiedNode } of history[at]?.meta.AffectedNodes ?? []) {
      if (CreatedNode?.NewFields.Account === address) return undefined;
      if (ModifiedNode?.FinalFields.Account !== address) continue;
      const { PreviousFields, PreviousTxnID, PreviousTxnLgrSeq } = ModifiedNode;
      root = { ...root, ...PreviousFields, PreviousTxnID, PreviousTxnLgrSeq };
    }
  }
  return { LedgerEntryType: 'AccountRoot', ...root };
}

/** The ledger that a request names, as its reply is to name it. By default, the open one. */
function ledgerAsked(
  { first, last }: Server,
  { ledger_index: asked = 'current' }: Params,
): { index: number; fields: object } | undefined {
  if (asked === 'current')
    return { index: last, fields: { ledger_current_index: last + 1, validated: false } };
  const index = asked === 'validated' || asked === 'closed' ? last : Number(asked);
  const isHeld = index >= first && index <= last;
  return isHeld ? { index, fields: { ledger_index: index, validated: true } } : undefined;
}

function accountInfo(server: Server, params: Params): object {
  const { account, signer_lists } = params;
  if (!isAddress(account)) return { error: 'actMalformed' };
  const asked = ledgerAsked(server, params);
  if (!asked) return { error: 'lgrNotFound' };
  const root = rootAt(server.ledger, account, asked.index);
  if (!root) return { error: 'actNotFound', ...asked.fields };
  const { signerList } = server.ledger.accounts[account] ?? {};
  const lists = signer_lists ? { signer_lists: signerList ? [signerList] : [] } : {};
  return { account_data: { ...root, ...lists }, ...asked.fields };
}

function accountTx({ ledger, first, last }: Server, params: Params): object {
  const { account, forward, marker, limit = PAGE_SIZE, binary } = params;
  if (!isAddress(account)) return { error: 'actMalformed' };
  if (binary) return { error: 'notSupported' };
  const bound = (value: unknown, otherwise: number): number =>
    Number(value ?? -1) < 0 ? otherwise : Number(value);
  // A server narrows the range to the ledgers that it has, and calls that success.
  const min = Math.max(bound(params.ledger_index_min, first), first);
  const max = Math.min(bound(params.ledger_index_max, last), last);
  if (!(min <= max)) return { error: 'lgrIdxsInvalid' };
  const all = ledger.history.filter(
    ({ tx }) =>
      tx.ledger_index >= min &&
      tx.ledger_index <= max &&
      (tx.Account === account || tx.Destination === account),
  );
  if (!forward) all.reverse();
  const markerOf = ({ tx, meta }: Entry): Params => ({
    ledger: tx.ledger_index,
    seq: meta.TransactionIndex,
  });
  const start = isRecord(marker)
    ? all
        .map(markerOf)
        .findIndex((each) => each.ledger === marker.ledger && each.seq === marker.seq)
    : 0;
  if (start < 0) return { error: 'invalidParams' };
  const end = start + Math.min(Math.max(Number(limit) || PAGE_SIZE, 1), PAGE_SIZE);
  return {
    ...{ account, ledger_index_min: min, ledger_index_max: max, validated: true },
    transactions: all.slice(start, end),
    marker: all[end] && markerOf(all[end]),
  };
}

function fee({ ledger, last }: Server, { tx_blob }: Params): object {
  let drops = BASE_FEE;
  try {
    drops = feeFor(ledger, decodeSigned(String(tx_blob)).tx);
  } catch {
    // As on xahaud, a blob that is missing or bad gets the base fee.
  }
  return {
    ledger_current_index: last + 1,
    drops: {
      base_fee: String(drops),
      base_fee_no_hooks: String(BASE_FEE),
      minimum_fee: String(drops),
      open_ledger_fee: String(drops * ledger.load),
    },
  };
}

/** The result is provisional. `blobOf` throws if the request holds no transaction. */
function submit({ ledger, relay }: Server, blobOf: () => string): object {
  try {
    const { tx, hash, fault } = decodeSigned(blobOf());
    if (fault)
      return { error: 'invalidTransaction', error_exception: `fails local checks: ${fault}` };
    const result = refusal(ledger, tx) ?? 'tesSUCCESS';
    if (result === 'tesSUCCESS') relay({ tx, hash });
    return { engine_result: result, tx_json: { ...tx, hash } };
  } catch {
    return { error: 'invalidTransaction', error_exception: 'it cannot be decoded' };
  }
}

function withSortedSigners(tx: Transaction): Transaction {
  const Signers = tx.Signers?.toSorted((a, b) =>
    idOf(a.Signer.Account) < idOf(b.Signer.Account) ? -1 : 1,
  );
  return { ...tx, Signers };
}

export const METHODS: Record<string, (server: Server, params: Params) => object> = {
  account_info: accountInfo,
  account_tx: accountTx,
  fee,
  ping: () => ({}),
  ledger_closed: ({ last }) => ({ ledger_index: last }),
  ledger_current: ({ last }) => ({ ledger_current_index: last + 1 }),
  ledger: (server, params) => ledgerAsked(server, params)?.fields ?? { error: 'lgrNotFound' },
  server_info: ({ ledger, first, last }) => ({
    info: {
      network_id: ledger.networkId,
      complete_ledgers: `${first}-${last}`,
      load_factor: ledger.load,
      validated_ledger: { seq: last },
    },
  }),
  server_state: ({ first, last }) => ({
    state: {
      complete_ledgers: `${first}-${last}`,
      validated_ledger: {
        seq: last,
        base_fee: BASE_FEE,
        reserve_base: Number(RESERVE.base),
        reserve_inc: Number(RESERVE.perObject),
      },
    },
  }),
  submit: (server, { tx_blob }) => submit(server, () => String(tx_blob)),
  submit_multisigned: (server, { tx_json }) =>
    submit(server, () => encode(withSortedSigners(tx_json as Transaction))),
  tx({ ledger, first, last }, { transaction }) {
    const found = ledger.history.find(({ tx }) => tx.hash === String(transaction).toUpperCase());
    const isHeld = found && found.tx.ledger_index >= first && found.tx.ledger_index <= last;
    return isHeld ? { ...found.tx, meta: found.meta, validated: true } : { error: 'txnNotFound' };
  },
};
