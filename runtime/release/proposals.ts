// What the upgrade keys can do. Each input names the contract, the proposal's number and its hash,
// and each step can be taken only once, so one that is sent again, or elsewhere, changes nothing.
import type { Json } from '../contract.js';
import { ensure, Refusal } from '../errors.js';
import { id, integer, matching, readFields, text } from '../fields.js';
import { MAX_BUNDLE_BYTES, sha256, unpack } from './bundle.js';
import type { Policy } from './policy.js';
import { isUploaded, type Proposal, type Release, type Shelf } from './record.js';

/** In base64 and with its fields, a part fits one input. */
export const PART_BYTES: number = 11 * 1024;

export interface Desk {
  shelf: Shelf;
  policy: Policy;
  ledger: number;
  contractId: string;
  caller: string;
}

const hexHash = matching(/^[0-9a-f]{64}$/i, 'a SHA-256 hash: 64 hex digits');
const base64 = matching(/^[A-Za-z0-9+/]+={0,2}$/, 'base64');

export function requireThisContract({ contractId }: Desk, message: Json): void {
  const named = readFields({ contractId: text(200) }, message).contractId;
  ensure(named === contractId, 'wrong-contract', `This contract's id is ${contractId}.`);
}

function subjectOf(desk: Desk, message: Json): Omit<Release, 'size'> {
  const isAllowed = desk.policy.keys.includes(desk.caller);
  ensure(isAllowed, 'forbidden', 'Only a key in "liveUpgrade.keys" may do this.');
  requireThisContract(desk, message);
  const { number, hash } = readFields({ number: id, hash: hexHash }, message);
  return { number, hash: hash.toLowerCase() };
}

function findProposal(desk: Desk, message: Json): Proposal {
  const { number, hash } = subjectOf(desk, message);
  const { proposals, ended } = desk.shelf.record;
  const over = ended.find((each) => each.number === number);
  const how = `Proposal ${number} has ended: ${over?.outcome}. ${over?.error ?? ''}`;
  ensure(!over, 'ended', how.trim());
  const proposal = proposals.find((each) => each.number === number);
  ensure(proposal, 'not-found', `No proposal has the number ${number}.`);
  ensure(proposal.hash === hash, 'wrong-hash', `Proposal ${number} is of ${proposal.hash}.`);
  return proposal;
}

function addOnce(keys: string[], key: string): void {
  if (!keys.includes(key)) keys.push(key);
}

/** Starts or stops the wait, or drops the proposal. */
function recount({ shelf, policy, ledger }: Desk, proposal: Proposal): Json {
  const { approvals, revoked, cancels, proposer, number, hash } = proposal;
  const { keys, threshold, delayLedgers } = policy;
  const isAbandoned = cancels.includes(proposer) && approvals.length === 0;
  if (isAbandoned || cancels.length >= threshold || keys.length - revoked.length < threshold) {
    shelf.end(proposal, ledger, { outcome: 'cancelled' });
    return { number, hash, outcome: 'cancelled' };
  }
  if (approvals.length >= threshold) proposal.switchLedger ??= ledger + delayLedgers;
  else proposal.switchLedger = proposal.isDue = undefined;
  const { switchLedger } = proposal;
  return { number, hash, approvals: approvals.length, threshold, switchLedger };
}

export function propose(desk: Desk, message: Json): Json {
  const { number, hash } = subjectOf(desk, message);
  const { size } = readFields({ size: integer(1, MAX_BUNDLE_BYTES) }, message);
  const { shelf, caller } = desk;
  const { record } = shelf;
  // One for each key bounds what is stored, and no key can stand in another's way.
  const own = record.proposals.find(({ proposer }) => proposer === caller);
  if (own?.number === number && own.hash === hash && own.size === size) return { number, hash };
  ensure(!own, 'proposal-open', `Your proposal ${own?.number} is open. Cancel it first.`);
  ensure(number === record.nextNumber, 'wrong-number', `The next number is ${record.nextNumber}.`);
  const parts = '0'.repeat(Math.ceil(size / PART_BYTES));
  const votes = { approvals: [], revoked: [], cancels: [] };
  record.proposals.push({ number, hash, size, proposer: caller, parts, ...votes });
  record.nextNumber += 1;
  return { number, hash };
}

function checkUpload({ shelf, ledger }: Desk, proposal: Proposal, bundle: Buffer): void {
  try {
    ensure(sha256(bundle) === proposal.hash, 'wrong-hash', 'What was uploaded has another hash.');
    unpack(bundle);
  } catch (error) {
    const { code, reason } = error as Refusal;
    shelf.end(proposal, ledger, { outcome: 'failed', code, error: reason });
    throw new Refusal(code, `${reason} Proposal ${proposal.number} was dropped.`);
  }
}

export function upload(desk: Desk, message: Json): Json {
  const proposal = findProposal(desk, message);
  const { number, size, parts, proposer } = proposal;
  ensure(proposer === desk.caller, 'forbidden', 'Only its proposer may upload a bundle.');
  const { part, data } = readFields({ part: integer(0, parts.length - 1), data: base64 }, message);
  const bytes = Buffer.from(data, 'base64');
  const start = part * PART_BYTES;
  const length = Math.min(PART_BYTES, size - start);
  ensure(bytes.length === length, 'invalid-field', `Part ${part} must have ${length} bytes.`);
  const bundle = desk.shelf.bundle(number) ?? Buffer.alloc(size);
  if (parts[part] === '1') {
    const isSame = bytes.equals(bundle.subarray(start, start + length));
    ensure(isSame, 'already-uploaded', `Part ${part} is here already, and cannot be changed.`);
  } else {
    bytes.copy(bundle, start);
    desk.shelf.put(number, bundle);
    proposal.parts = `${parts.slice(0, part)}1${parts.slice(part + 1)}`;
    if (isUploaded(proposal)) checkUpload(desk, proposal, bundle);
  }
  return { number, part, isUploaded: isUploaded(proposal) };
}

export function approve(desk: Desk, message: Json): Json {
  const proposal = findProposal(desk, message);
  const why = 'Users must be able to fetch a bundle before it is approved.';
  ensure(isUploaded(proposal), 'not-uploaded', `The upload is not complete. ${why}`);
  const isRevoked = proposal.revoked.includes(desk.caller);
  ensure(!isRevoked, 'revoked', 'You have revoked or cancelled, which is final. Propose it again.');
  addOnce(proposal.approvals, desk.caller);
  return recount(desk, proposal);
}

function withdraw({ caller }: Desk, proposal: Proposal): void {
  proposal.approvals = proposal.approvals.filter((key) => key !== caller);
  addOnce(proposal.revoked, caller);
}

export function revoke(desk: Desk, message: Json): Json {
  const proposal = findProposal(desk, message);
  withdraw(desk, proposal);
  return recount(desk, proposal);
}

export function cancel(desk: Desk, message: Json): Json {
  const proposal = findProposal(desk, message);
  withdraw(desk, proposal);
  addOnce(proposal.cancels, desk.caller);
  return recount(desk, proposal);
}
