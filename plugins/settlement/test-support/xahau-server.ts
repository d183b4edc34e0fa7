import { decode } from 'ripple-binary-codec';
import { startLoopback } from '../../../test/loopback.js';
import { BASE_FEE, type XahauLedger } from './xahau-ledger.js';

/** How one server departs from a healthy one. */
export interface ServerFaults {
  /** Ledgers behind the network. */
  lag?: number;
  isDown?: boolean;
  isHanging?: boolean;
  /** Passes a submission on, and then breaks the connection. */
  losesSubmitReplies?: boolean;
  /** Answers tesSUCCESS, and passes nothing on. */
  dropsSubmissions?: boolean;
  /** The first ledger that it has. */
  historyFrom?: number;
  /** Edits a result in place before it is sent. */
  tamper?(method: string, result: object): void;
}

// Below what the contract asks for, as a server may choose.
const PAGE_SIZE = 25;

const METHODS = {
  server_info: (ledger) => ({ info: { network_id: ledger.networkId } }),

  account_info(ledger, { account, ledger_index, signer_lists }, { height }) {
    if (!ledger.accounts.has(account)) return { error: 'actNotFound' };
    if (ledger_index !== 'validated') return { error: 'invalidParams' };
    const { signerList } = ledger.accounts.get(account);
    const account_data = {
      Account: account,
      Sequence: ledger.sequenceAt(account, height),
      ...(signer_lists && { signer_lists: signerList ? [signerList] : [] }),
    };
    return { account_data, ledger_index: height, validated: true };
  },

  account_tx(ledger, { account, forward, marker, ...asked }, { height, historyFrom = 1 }) {
    const min = Math.max(asked.ledger_index_min, historyFrom);
    const max = Math.min(asked.ledger_index_max, height);
    if (max < min) return { error: 'lgrIdxsInvalid' };
    const all = ledger.history
      .filter(({ tx }) => [tx.Account, tx.Destination].includes(account))
      .filter(({ tx }) => tx.ledger_index >= min && tx.ledger_index <= max);
    if (!forward) all.reverse();
    const start = marker?.seq ?? 0;
    const end = start + Math.min(asked.limit, PAGE_SIZE);
    return {
      ledger_index_min: min,
      ledger_index_max: max,
      transactions: all.slice(start, end),
      marker: end < all.length ? { ledger: min, seq: end } : undefined,
      validated: true,
    };
  },

  fee(ledger, { tx_blob }) {
    const fee = tx_blob ? ledger.feeFor(decode(tx_blob)) : BASE_FEE;
    const drops = {
      base_fee: String(fee),
      base_fee_no_hooks: String(BASE_FEE),
      open_ledger_fee: String(fee * ledger.load),
    };
    return { drops };
  },

  submit: (ledger, { tx_blob }, { dropsSubmissions }) =>
    ledger.submit(tx_blob, { isDropped: dropsSubmissions }),
};

/** One JSON-RPC exchange. Gives undefined to hang, and throws for a broken connection. */
export function answer(ledger: XahauLedger, body: string, faults: ServerFaults = {}) {
  if (faults.isDown) throw new Error('connection reset');
  if (faults.isHanging) return undefined;
  const { method, params } = JSON.parse(body);
  const height = ledger.index - (faults.lag ?? 0);
  const found = METHODS[method]?.(ledger, params[0], { ...faults, height });
  if (method === 'submit' && faults.losesSubmitReplies) throw new Error('connection reset');
  const result = JSON.parse(JSON.stringify(found ?? { error: 'unknownCmd' }));
  faults.tamper?.(method, result);
  return { result: { ...result, status: result.error ? 'error' : 'success' } };
}

/** Serves `ledger` on loopback. The path /N is server N, with the faults in `faults[N]`. */
export async function startXahau(ledger: XahauLedger) {
  const xahau = { faults: {} as Record<number, ServerFaults> };
  const server = await startLoopback(({ url, body }, response) => {
    try {
      return answer(ledger, body, xahau.faults[url.pathname.slice(1)]);
    } catch {
      return response.destroy();
    }
  });
  return Object.assign(xahau, server);
}
