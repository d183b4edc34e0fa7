// Reads the account's validated transactions as events. A position is { ledger, index }: a ledger,
// and a place in the order in which that ledger applied its transactions.

// A report must fit one NPL message of 128 KiB.
const MAX_EVENTS = 50;
const MAX_TRANSACTIONS = 400;
const PAGE_SIZE = 200;
const MAX_REASON_LENGTH = 100;

const comparePositions = (a, b) => a.ledger - b.ledger || a.index - b.index;
const isBefore = (a, b) => comparePositions(a, b) < 0;
const hexToText = (hex) => Buffer.from(hex ?? '', 'hex').toString('latin1');

/** Never `Amount`, which a partial payment overstates. A token amount is an object. */
function deliveredDrops({ tx, meta }) {
  if (tx.TransactionType !== 'Payment' || meta.TransactionResult !== 'tesSUCCESS') return null;
  const amount = meta.delivered_amount;
  // Passing over this payment would lose it for good.
  if (amount === undefined || amount === 'unavailable') {
    throw new Error(`the server does not say what ${tx.hash} delivered`);
  }
  return typeof amount === 'string' && /^[1-9]\d*$/.test(amount) ? amount : null;
}

function userInMemos({ Memos = [] }) {
  const texts = Memos.map(({ Memo }) => hexToText(Memo?.MemoData).trim().toLowerCase());
  return texts.find((text) => /^ed[0-9a-f]{64}$/.test(text));
}

/** The result code, and for a rejection what the Hook said. */
function describeResult({ TransactionResult, HookExecutions = [] }) {
  if (TransactionResult !== 'tecHOOK_REJECTED') return TransactionResult;
  // A rollback ends the chain, so the last Hook to run is the one that refused.
  const said = hexToText(HookExecutions.at(-1)?.HookExecution.HookReturnString);
  const printable = said.replace(/[^ -~]/g, '');
  return `${TransactionResult}${printable && `: ${printable}`}`.slice(0, MAX_REASON_LENGTH);
}

function depositEvent(entry, account) {
  const { tx } = entry;
  const drops = tx.Destination === account ? deliveredDrops(entry) : null;
  if (drops === null) return null;
  return { kind: 'deposit', drops, tag: tx.DestinationTag, user: userInMemos(tx) };
}

/** A transaction of the account's own, of any type and result, that used up a Sequence. */
function spendEvent({ tx, meta }, account) {
  const root = meta.AffectedNodes.map((node) => node.ModifiedNode).find(
    (node) => node?.LedgerEntryType === 'AccountRoot' && node.FinalFields?.Account === account,
  );
  // Taken from the metadata, since a TicketCreate uses up many and a ticket's user none.
  const sequence = root?.PreviousFields?.Sequence;
  if (sequence === undefined) return null;
  return {
    kind: 'spend',
    sequence,
    nextSequence: root.FinalFields.Sequence,
    result: describeResult(meta),
    invoiceId: tx.InvoiceID?.toUpperCase(),
  };
}

async function* validatedEntries(call, account, firstLedger, lastLedger) {
  let marker;
  do {
    const page = await call('account_tx', {
      account,
      ledger_index_min: firstLedger,
      ledger_index_max: lastLedger,
      forward: true,
      limit: PAGE_SIZE,
      marker,
    });
    // A server narrows the range to the ledgers that it has, and calls that success.
    if (!(page.ledger_index_min <= firstLedger && page.ledger_index_max >= lastLedger)) {
      throw new Error(`the server lacks some of the ledgers ${firstLedger} to ${lastLedger}`);
    }
    for (const entry of page.transactions) {
      if (entry.validated !== true) throw new Error('the server gave an unvalidated transaction');
      yield entry;
    }
    marker = page.marker;
  } while (marker !== undefined);
}

/** Every event from `cursor` to just before `until`, which ends `lastLedger` if `isComplete`. */
async function readHistory(call, account, cursor, lastLedger) {
  const events = [];
  let until = cursor;
  let read = 0;
  const entries =
    cursor.ledger > lastLedger ? [] : validatedEntries(call, account, cursor.ledger, lastLedger);
  for await (const entry of entries) {
    const { tx, meta } = entry;
    const position = { ledger: tx.ledger_index, index: meta.TransactionIndex };
    if (isBefore(position, cursor)) continue;
    if (!(comparePositions(position, until) >= 0 && position.ledger <= lastLedger)) {
      throw new Error('the server gave transactions out of order');
    }
    const event =
      tx.Account === account ? spendEvent(entry, account) : depositEvent(entry, account);
    if (event) events.push({ ...position, hash: tx.hash, ...event });
    until = { ledger: position.ledger, index: position.index + 1 };
    read += 1;
    if (events.length === MAX_EVENTS || read === MAX_TRANSACTIONS) {
      return { events, until, isComplete: false };
    }
  }
  return { events, until: { ledger: lastLedger + 1, index: 0 }, isComplete: true };
}

module.exports = { comparePositions, isBefore, readHistory };
