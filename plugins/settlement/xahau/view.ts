// The contract's account, as invariants, expectations and the page of `dev` read it.
import type { Panel } from '../../hotpocket/index.js';
import { formatXah } from '../limit.js';
import { reserveOf } from './apply.js';
import { isDrops } from './checks.js';
import type { Expectation } from './schema.js';
import type { Accounts, Entry, Ledger } from './types.js';

const ROWS_SHOWN = 50;

interface Movement {
  hash: string;
  ledger: number;
  /** Its place in that ledger. */
  index: number;
  type: string;
  tag?: number;
  drops: string;
}

export interface XahauView {
  account: string;
  reserve: string;
  balances: Record<string, string>;
  /** Every Payment and Remit from the account, whatever its result. */
  payments: (Movement & {
    sequence?: number;
    to?: string;
    fee: string;
    result: string;
    invoiceId?: string;
    isMultisigned: boolean;
  })[];
  /** Everything that raised its balance, and by how much. The first is the faucet's. */
  deposits: (Movement & { from: string; memos: string[] })[];
}

function gainIn({ meta }: Entry, account: string): bigint {
  for (const { CreatedNode, ModifiedNode } of meta.AffectedNodes) {
    const { Account, Balance = '0' } = CreatedNode?.NewFields ?? ModifiedNode?.FinalFields ?? {};
    const before = ModifiedNode ? (ModifiedNode.PreviousFields.Balance ?? Balance) : '0';
    if (Account === account) return BigInt(Balance) - BigInt(before);
  }
  return 0n;
}

function describe({ accounts, history }: Ledger, account: string): XahauView {
  const own = accounts[account];
  const view: XahauView = {
    account,
    reserve: String(own ? reserveOf(own) : 0),
    balances: Object.fromEntries(
      Object.entries(accounts).map(([name, { balance }]) => [name, balance]),
    ),
    payments: [],
    deposits: [],
  };
  for (const entry of history) {
    const { tx, meta } = entry;
    const common = {
      hash: tx.hash,
      ledger: tx.ledger_index,
      index: meta.TransactionIndex,
      type: tx.TransactionType,
      tag: tx.DestinationTag,
    };
    const gain = gainIn(entry, account);
    if (gain > 0n) {
      const memos = (tx.Memos ?? []).map(({ Memo }) =>
        Buffer.from(Memo.MemoData ?? '', 'hex').toString(),
      );
      view.deposits.push({ ...common, from: tx.Account, drops: String(gain), memos });
    } else if (tx.Account === account && ['Payment', 'Remit'].includes(tx.TransactionType)) {
      const amounts = [
        meta.delivered_amount,
        tx.Amount,
        ...(tx.Amounts ?? []).map((each) => each.AmountEntry.Amount),
      ];
      view.payments.push({
        ...{
          ...common,
          sequence: tx.Sequence,
          to: tx.Destination,
          drops: amounts.find(isDrops) ?? '0',
        },
        ...{ fee: tx.Fee, result: meta.TransactionResult, invoiceId: tx.InvoiceID },
        isMultisigned: tx.Signers !== undefined,
      });
    }
  }
  return view;
}

// Every transaction changes the accounts, so they stand for the history too.
const views = new WeakMap<Accounts, XahauView>();

export function viewOf(ledger: Ledger, account: string): XahauView {
  const view = views.get(ledger.accounts) ?? describe(ledger, account);
  views.set(ledger.accounts, view);
  return view;
}

export function checkExpectation(
  { payments, balances }: XahauView,
  expected: Expectation,
): string[] {
  const list = (all: { to?: string; drops?: string; tag?: number; result: string }[]): string =>
    all
      .map(
        ({ drops = 'any', to, tag, result }) =>
          `${drops} drops to ${to}${tag === undefined ? '' : ` tag ${tag}`} (${result})`,
      )
      .join(', ') || 'none';
  const wanted = expected.payments;
  const isAsWanted =
    !wanted ||
    (wanted.length === payments.length &&
      wanted.every((fields, at) =>
        Object.entries(fields).every(
          ([name, value]) => payments[at]?.[name as keyof typeof fields] === value,
        ),
      ));
  return [
    ...(isAsWanted
      ? []
      : [`Expected these payments on Xahau: ${list(wanted)}. Found: ${list(payments)}.`]),
    ...Object.entries(expected.balances ?? {})
      .filter(([address, drops]) => (balances[address] ?? '0') !== drops)
      .map(
        ([address, drops]) =>
          `Expected ${address} to hold ${drops} drops, and it holds ${balances[address] ?? 0}.`,
      ),
  ];
}

const inXah = (drops = '0'): string => formatXah(BigInt(drops));

export function panelOf(ledger: Ledger, address: string): Panel {
  const { balances, reserve, payments, deposits } = viewOf(ledger, address);
  const { signerList } = ledger.accounts[address] ?? {};
  const latest = <Item>(items: Item[]): Item[] => items.slice(-ROWS_SHOWN).reverse();
  return {
    title: 'Xahau',
    facts: [
      ['Account', address],
      ['Balance', inXah(balances[address])],
      ['Reserve', inXah(reserve)],
      [
        'Signers',
        signerList ? `${signerList.SignerQuorum} of ${signerList.SignerEntries.length}` : 'none',
      ],
      ['Ledger', String(ledger.index)],
    ],
    tables: [
      {
        title: 'Payments',
        columns: ['Amount', 'Result', 'Ledger', 'Fee', 'To'],
        rows: latest(payments).map(({ ledger, to = '', drops, fee, result }) => [
          inXah(drops),
          result,
          String(ledger),
          inXah(fee),
          to,
        ]),
      },
      {
        title: 'Deposits',
        columns: ['Ledger', 'Amount', 'Tag or memo'],
        rows: latest(deposits).map(({ ledger, drops, tag, memos }) => [
          String(ledger),
          inXah(drops),
          String(tag ?? memos.join(' ')),
        ]),
      },
    ],
    forms: [
      {
        name: 'deposit',
        title: 'Deposit from the faucet',
        fields: [
          { name: 'user', label: 'For user', value: 'alice' },
          { name: 'drops', label: 'Drops', value: '10000000' },
          { name: 'tag', label: 'Or a tag' },
        ],
      },
    ],
  };
}
