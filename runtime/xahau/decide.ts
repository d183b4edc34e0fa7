// The deciding half of settlement. It reads state and the nodes' reports, and nothing else.
import { isObject } from '../fields.js';
import { matchUnexplained, outflowsOf } from '../money/outflows.js';
import { getPayout } from '../money/queue.js';
import type { Tally } from '../witness/tally.js';
import { agree, isView } from './agree.js';
import { commit, nextToSend } from './commit.js';
import { advance, checkFlight, takeEvent } from './journal.js';
import { firstRecord } from './record.js';
import type { Settings } from './settings.js';
import type { Question, SettledStep, Settlement, Share, View } from './types.js';

export const KIND = 'xahau';
/** After this, the nodes are asked afresh: reports that do not agree yet may be stale. */
const REQUEST_LEDGERS = 15;

/** Never under a majority, so that two rival groups cannot both reach it. */
export function witnessesNeeded(nodes: number, { quorum }: Settings): number {
  return Math.max(Math.floor(nodes / 2) + 1, quorum ?? Math.ceil((2 * nodes) / 3));
}

function shareIn(report: unknown): Share | undefined {
  const share = isObject(report) && isObject(report.share) ? report.share : {};
  const { Account, SigningPubKey, TxnSignature } = share;
  const isShort = (part: unknown): part is string =>
    typeof part === 'string' && /^\w{1,160}$/.test(part);
  const isShare = isShort(Account) && isShort(SigningPubKey) && isShort(TxnSignature);
  return isShare ? { Account, SigningPubKey, TxnSignature } : undefined;
}

/**
 * Only a cluster multisigns, so such a payment that these books do not know is another
 * deployment's, and the deposits before it are in that one's books. Gives whether to book `view`.
 */
function checkHistory(
  step: SettledStep,
  record: Settlement,
  view: View,
  fresh: Settlement,
): boolean {
  const foreign = view.events.find(
    ({ kind, isMultisigned, hash = '' }) =>
      kind === 'out' && isMultisigned && !outflowsOf(step.state).has(hash),
  );
  if (foreign) Object.assign(record, { phase: 'refused', foreignPayment: foreign.hash });
  const last = view.events.at(-1);
  // With no tip this may be the end, and nodes past the end would have nothing more to report.
  if (foreign || !last || !view.tip) return false;
  if (view.tip.sequence !== last.sequence) {
    advance(record, last);
    return false;
  }
  const isFromStart = JSON.stringify(record.cursor) === JSON.stringify(fresh.cursor);
  Object.assign(record, fresh, { phase: 'running' });
  return isFromStart;
}

/** Gives whether the request is done with. */
export function decide(
  step: SettledStep,
  record: Settlement,
  asked: Question,
  { reports, isComplete }: Tally,
  settings: Settings,
): boolean {
  const before = JSON.stringify(record);
  const { inFlight } = record;
  for (const { node, value } of reports) {
    const share = shareIn(value);
    if (inFlight && share) inFlight.shares[node] ??= share;
  }

  const views = reports.map(({ value }) => value).filter(isView);
  const ids = asked.priced.map(({ id }) => id);
  const view = agree(views, witnessesNeeded(step.unl.length, settings), ids);
  if (
    view &&
    (record.phase === 'running' || checkHistory(step, record, view, firstRecord(settings)))
  ) {
    for (const event of view.events) takeEvent(step.state, record, event);
    commit(step, record, asked, view, settings);
  }
  const hasChanged = JSON.stringify(record) !== before;
  if (hasChanged && view?.tip && record.phase === 'running') record.height = view.tip.height;
  return hasChanged || isComplete;
}

/** Keeps one request open, about the record as it stands. */
export function ask(step: SettledStep, record: Settlement): void {
  'writes state';
  const { state, requests } = step;
  matchUnexplained(state);
  checkFlight(state, record);
  const { cursor, root, inFlight } = record;
  const next = nextToSend(step, record);
  const payouts = [...(inFlight ? [getPayout(state, inFlight.id)] : []), ...(next ? [next] : [])];
  const priced = payouts.map(({ id, destination, tag }) => ({ id, destination, tag }));
  const question: Question = { cursor, root, payment: inFlight?.payment, priced };

  // Which payout is next does not count: a change in every ledger would outrun all reports.
  const gistOf = (each: Question): string =>
    JSON.stringify([each.cursor, each.root, each.payment, each.priced.length > 0]);
  const [open] = requests.list<Question>(KIND);
  if (open && gistOf(open.data) === gistOf(question)) return;
  if (open) requests.close(open.number);
  if (record.phase !== 'refused') requests.open(KIND, question, { expiresIn: REQUEST_LEDGERS });
}
