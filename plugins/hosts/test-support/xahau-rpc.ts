// The methods of xahaud that the hosts plugin calls, with their paging and its traps.
import { digest, hex, NAMESPACE } from './xahau-records.js';

const MARKER = /^[0-9A-F]{64},[0-9A-F]{64}$/;
const DIRECTORY = hex(digest('directory'));

const refuse = (error) => ({ status: 'error', error });
const clamp = (limit = 200, most = 400) => Math.min(Math.max(limit, 10), most);

/** Undefined for a marker whose entry is gone. */
function pageOf(entries, { marker, limit }) {
  const start = marker ? entries.findIndex(({ index }) => marker.endsWith(index)) : 0;
  if (start < 0) return undefined;
  const end = start + clamp(limit);
  const more = entries[end] && {
    marker: `${DIRECTORY},${entries[end].index}`,
    limit: clamp(limit),
  };
  return { items: entries.slice(start, end), more };
}

const IN_A_LEDGER = {
  ledger_entry(world, { hook_state: { account, key, namespace_id } }) {
    const isThere = account === world.governor && namespace_id === NAMESPACE;
    const node = isThere && world.state.get(key);
    return node ? { index: node.index, node } : refuse('entryNotFound');
  },

  account_namespace(world, params) {
    if (params.account !== world.governor) return refuse('actNotFound');
    if (params.namespace_id !== NAMESPACE) return refuse('namespaceNotFound');
    const page = pageOf(world.directory(), params);
    return page
      ? { namespace_entries: page.items, ...page.more }
      : { namespace_entries: [], account_objects: [] };
  },

  account_objects(world, params) {
    const account = world.accounts.get(params.account);
    if (!account) return refuse('actNotFound');
    const { items = [], more } = pageOf(account.objects, params) ?? {};
    // The limit counts objects before the filter.
    const isWanted = (object) => !params.type || object.LedgerEntryType === 'URIToken';
    return { account_objects: items.filter(isWanted), ...more };
  },

  account_info(world, { account: Account }) {
    const account = world.accounts.get(Account);
    if (!account) return refuse('actNotFound');
    const Domain = account.domain && hex(account.domain);
    return { account_data: { Account, Domain, Sequence: account.sequence } };
  },
};

function accountTx(world, params) {
  const account = world.accounts.get(params.account);
  if (!account) return refuse('actNotFound');
  // With ledger_index, the real server searches that one ledger.
  if ('ledger_index' in params) return { transactions: [] };
  const newest = params.ledger_index_max === -1 ? world.ledger : params.ledger_index_max;
  const rows = account.history
    .filter(({ time, tx }) => time >= world.historyFrom && tx.ledger_index <= newest)
    .toSorted((a, b) => b.time - a.time || b.seq - a.seq);
  const start = params.marker ? rows.findIndex(({ seq }) => seq === params.marker.seq) : 0;
  const end = start + clamp(params.limit, 200);
  return {
    transactions: rows.slice(start, end).map(({ tx, meta }) => ({ tx, meta, validated: true })),
    marker: rows[end] && { ledger: rows[end].tx.ledger_index, seq: rows[end].seq },
    validated: true,
  };
}

export function answer(world, method, params) {
  if (method === 'account_tx') return { status: 'success', ...accountTx(world, params) };
  if (!Object.hasOwn(IN_A_LEDGER, method)) return refuse('unknownCmd');
  if ('marker' in params && !MARKER.test(params.marker)) return refuse('invalidParams');
  const { ledger_index: asked = 'current' } = params;
  // A ledger closes between any two requests, so that a reader that pins none is found out.
  const newest = world.ledger++;
  if (typeof asked === 'number' && asked > newest) return refuse('lgrNotFound');
  const ledger =
    asked === 'current'
      ? { ledger_current_index: newest + 1, validated: false }
      : { ledger_index: asked === 'validated' ? newest : asked, validated: true };
  return { status: 'success', ...ledger, ...IN_A_LEDGER[method](world, params) };
}
