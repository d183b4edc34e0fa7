// What makes a request run once. A receipt is kept for each of a user's latest requests. When a
// numbered one is dropped, a floor rises to its number, so that a repeat is refused and never run.
import { createHash } from 'node:crypto';
import type { Json, Step } from './contract.js';
import { check, integer, isObject, optional } from './fields.js';
import { ensure } from './errors.js';
import type { UserRequest } from './request.js';
import { numberKey, type Store } from './storage/store.js';

/** For one user: more than a round's inputs. Only the latest have their replies. */
export const MAX_RECEIPTS = 256;
export const MAX_REPLIES = 32;
const MAX_REPLY_BYTES = 4096;
/** For all users. Past it, those who have been silent longest are dropped. */
export const MAX_RECEIPT_BYTES: number = 16 * 1024 * 1024;
/** Numbers cannot run ahead of the ledger, or one user could raise the floor out of all reach. */
const NUMBERS_PER_LEDGER = 1000;

const USERS = '~receipts';
const AGES = '~receipts-by-age';
const COUNTERS = '~counters';

interface Receipt {
  digest: string;
  seq?: number;
  ok: boolean;
  reply?: Json;
}

interface UserRecord {
  ledger: number;
  floor: number;
  receipts: Receipt[];
}

export type Identity = Pick<Receipt, 'digest' | 'seq'>;

function sortedKeys(_: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Undefined for a request with neither `seq` nor `requestId`, which runs as often as it is sent. */
export function identify({ message = {}, echo }: UserRequest): Identity | undefined {
  const seq = optional(integer(1))(message.seq, 'seq');
  const hasLabel = ![undefined, null, ''].includes(message.requestId as string);
  const isLabel = !hasLabel || echo.requestId !== undefined;
  check(isLabel, 'requestId', 'a number, or text of up to 128 characters');
  if (seq === undefined && !hasLabel) return undefined;
  // A numbered request is the same one under any label.
  const content = seq === undefined ? message : { ...message, seq, requestId: undefined };
  const hash = createHash('sha256').update(JSON.stringify(content, sortedKeys));
  return { digest: hash.digest('base64url').slice(0, 22), seq };
}

function recordOf(store: Store, user: string): UserRecord {
  const record = store.collection<UserRecord>(USERS).get(user);
  return record ?? { ledger: 0, floor: sharedFloor(store), receipts: [] };
}

function sharedFloor(store: Store): number {
  return store.collection<number>(COUNTERS).get('floor') ?? 0;
}

function highestOf({ floor, receipts }: UserRecord): number {
  return Math.max(floor, ...receipts.map(({ seq = 0 }) => seq));
}

function replyOf({ ok, reply }: Receipt): Json {
  if (reply) return reply;
  if (ok) return { ok, replyDropped: true };
  return { ok, replyDropped: true, code: 'refused', error: 'This request was refused before.' };
}

/** The reply to give again, if this request has run. Refuses a number that cannot be used. */
export function earlierReply(
  step: Step,
  user: string,
  { digest, seq }: Identity,
): Json | undefined {
  const { floor, receipts } = recordOf(step.store, user);
  const same = receipts.find((receipt) => receipt.digest === digest);
  if (same || seq === undefined) return same && replyOf(same);
  const advice = 'Read "next-seq" for a new number.';
  const isFree = receipts.every((receipt) => receipt.seq !== seq);
  ensure(
    isFree,
    'seq-taken',
    `Another request of yours has this "seq". This one did not run. ${advice}`,
  );
  ensure(seq > floor, 'seq-too-old', `It is no longer known whether this "seq" has run. ${advice}`);
  const highest = (step.ledger + 1) * NUMBERS_PER_LEDGER;
  ensure(seq <= highest, 'seq-too-high', `"seq" may be at most ${highest} now. ${advice}`);
  return undefined;
}

function dropOldestUsers(store: Store): void {
  const users = store.collection<UserRecord>(USERS);
  const ages = store.collection<string>(AGES);
  while (users.bytes > MAX_RECEIPT_BYTES) {
    const [age, user] = ages.list({ limit: 1 })[0] as [string, string];
    const floor = Math.max(sharedFloor(store), highestOf(recordOf(store, user)));
    store.collection(COUNTERS).set('floor', floor);
    users.delete(user);
    ages.delete(age);
  }
}

export function keepReceipt(
  { store, ledger }: Step,
  user: string,
  identity: Identity,
  reply: Json,
): void {
  const record = recordOf(store, user);
  const fits = Buffer.byteLength(JSON.stringify(reply)) <= MAX_REPLY_BYTES;
  record.receipts.push({ ...identity, ok: reply.ok === true, reply: fits ? reply : undefined });
  const older = record.receipts.at(-1 - MAX_REPLIES);
  if (older) older.reply = undefined;
  if (record.receipts.length > MAX_RECEIPTS) {
    record.floor = Math.max(record.floor, record.receipts.shift()?.seq ?? 0);
  }
  const ages = store.collection<string>(AGES);
  ages.delete(`${numberKey(record.ledger)}/${user}`);
  ages.set(`${numberKey(ledger)}/${user}`, user);
  record.ledger = ledger;
  store.collection(USERS).set(user, record);
  dropOldestUsers(store);
}

/** For state without its receipts: any number that could have run by this ledger is refused. */
export function closeNumbers(store: Store, ledger: number): void {
  store.collection(COUNTERS).set('floor', (ledger + 1) * NUMBERS_PER_LEDGER);
}

export function nextSeq({ store, ledger }: Step, user: string): number {
  return Math.max(highestOf(recordOf(store, user)), ledger * NUMBERS_PER_LEDGER) + 1;
}

/** What became of the user's request with this number or label. */
export function lookUp({ store }: Step, user: string, seq?: number, label?: string): Json {
  const { floor, receipts } = recordOf(store, user);
  const receipt = receipts.findLast((each) =>
    seq === undefined ? String(each.reply?.requestId) === label : each.seq === seq,
  );
  if (receipt) return { status: 'done', reply: replyOf(receipt) };
  return { status: seq !== undefined && seq > floor ? 'not-run' : 'unknown' };
}
