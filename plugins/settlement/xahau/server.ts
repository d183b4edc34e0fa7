// One server in front of the ledger, and the ways in which it departs from a healthy one.
import { createHash } from 'node:crypto';
import { isRecord } from '../../../core/index.js';
import type { OutsideAnswer } from '../../hotpocket/index.js';
import { isDrops } from './checks.js';
import { METHODS } from './methods.js';
import type { ServerFault } from './schema.js';
import type { Entry, Ledger, Pending } from './types.js';

const INFLATION = 1000n;

const inflated = (amount: unknown): unknown =>
  isDrops(amount) ? String(BigInt(amount) * INFLATION) : amount;

const isDeposit = ({ tx }: Entry, account: unknown): boolean => tx.Account !== account;

/** What a liar makes of one transaction of an account's history. */
const LIES: Record<string, (entry: Entry, account: unknown) => object[]> = {
  inflate(entry, account) {
    if (!isDeposit(entry, account)) return [entry];
    const { tx, meta } = entry;
    const delivered_amount = inflated(meta.delivered_amount);
    return [
      { ...entry, tx: { ...tx, Amount: inflated(tx.Amount) }, meta: { ...meta, delivered_amount } },
    ];
  },
  invent(entry, account) {
    const hash = createHash('sha256').update(entry.tx.hash).digest('hex').toUpperCase();
    const meta = { ...entry.meta, TransactionIndex: entry.meta.TransactionIndex + 1 };
    return isDeposit(entry, account)
      ? [entry, { ...entry, tx: { ...entry.tx, hash }, meta }]
      : [entry];
  },
  hide: () => [],
  fail(entry, account) {
    const meta = {
      ...entry.meta,
      TransactionResult: 'tecUNFUNDED_PAYMENT',
      delivered_amount: undefined,
    };
    return [isDeposit(entry, account) ? entry : { ...entry, meta }];
  },
};

function falsified(result: object, lie: ServerFault['lie']): object {
  const { transactions, account, drops } = result as {
    transactions?: Entry[];
    account?: string;
    drops?: object;
  };
  if (lie === 'fee' && drops) {
    const quotes = Object.entries(drops).map(([name, quote]) => [name, inflated(quote)]);
    return { ...result, drops: Object.fromEntries(quotes) };
  }
  const tell = lie && LIES[lie];
  if (!tell || !transactions) return result;
  return { ...result, transactions: transactions.flatMap((entry) => tell(entry, account)) };
}

function parseCall(body: string): { method?: unknown; params?: unknown } | undefined {
  try {
    const call: unknown = JSON.parse(body);
    return isRecord(call) ? call : undefined;
  } catch {
    return undefined;
  }
}

/** One JSON-RPC exchange. Its effect is a transaction that the server passes on. */
export function answer(ledger: Ledger, body: string, faults: ServerFault): OutsideAnswer<Pending> {
  const { lag = 0, keeps = Infinity, omit = [], delayMs } = faults;
  if (faults.down || faults.hang) return { fault: faults.down ? 'down' : 'hang' };
  if (faults.busy) return { status: 503, body: 'Server is overloaded', delayMs };
  const { method, params } = parseCall(body) ?? {};
  if (typeof method !== 'string') return { status: 400, body: 'Unable to parse request' };

  let effect: Pending | undefined;
  const last = Math.max(1, ledger.index - lag);
  const relay = (transaction: Pending): void => {
    if (!faults.dropsSubmissions) effect = transaction;
  };
  const server = { ledger, first: Math.max(1, last - keeps + 1), last, relay };
  const given: unknown = Array.isArray(params) ? params[0] : undefined;
  const run = Object.hasOwn(METHODS, method) ? METHODS[method] : undefined;
  const found = falsified(
    run?.(server, isRecord(given) ? given : {}) ?? { error: 'unknownCmd' },
    faults.lie,
  );
  if (method.startsWith('submit') && faults.losesSubmitReplies) return { fault: 'down', effect };

  const reply = { result: { ...found, status: 'error' in found ? 'error' : 'success' } };
  if (omit.length === 0) return { body: reply, delayMs, effect };
  const text = JSON.stringify(reply, (name, value: unknown) =>
    omit.includes(name) ? undefined : value,
  );
  return { body: JSON.parse(text), delayMs, effect };
}
