// The launcher's commands. It answers them itself, so they work whatever state the contract is in.
import fs from 'node:fs';
import type { Json } from '../contract.js';
import { refusalReply, type Reply } from '../dispatch.js';
import { ensure } from '../errors.js';
import { id, integer, readFields, text } from '../fields.js';
import { MAX_INPUTS } from '../limits.js';
import type { UserRequest } from '../request.js';
import type { RoundContext } from '../round.js';
import { readIfThere } from '../storage/disk.js';
import { MAX_BUNDLE_BYTES } from './bundle.js';
import type { Policy } from './policy.js';
import { approve, cancel, PART_BYTES, propose, revoke, upload, type Desk } from './proposals.js';
import { isUploaded, type Shelf } from './record.js';
import { dropSnapshot, requireExporter, SNAPSHOT_FILE, takeSnapshot } from './snapshot.js';

/** What this node saw when a switch last failed. Nodes may word it differently. */
export const DETAIL_FILE = '../release-failure.txt';
const READ_BYTES = 512 * 1024;
const COMMAND =
  /^release\.(status|fetch|propose|upload|approve|revoke|cancel|export(-part|-end)?)$/;

export function isLaunchers({ message }: UserRequest): boolean {
  return typeof message?.cmd === 'string' && COMMAND.test(message.cmd);
}

function status(shelf: Shelf | undefined, policy: Policy | undefined, ctx: RoundContext): Json {
  const { running, nextNumber, proposals = [], ended = [], snapshot } = shelf?.record ?? {};
  return {
    contractId: ctx.contractId,
    ledger: shelf?.record.ledger,
    liveUpgrade: policy ?? false,
    running: running ? { ...running, policy: undefined } : null,
    proposals: proposals.map((each) => ({
      ...each,
      isDue: undefined,
      parts: isUploaded(each) ? undefined : each.parts,
      isUploaded: isUploaded(each),
    })),
    ended,
    nextNumber,
    partBytes: PART_BYTES,
    maxBytes: MAX_BUNDLE_BYTES,
    exported: snapshot,
  };
}

function fetchBundle(shelf: Shelf, message: Json): Json {
  const { number, offset } = readFields({ number: id, offset: integer(0) }, message);
  const { running, proposals } = shelf.record;
  const isHere = [running, ...proposals.filter(isUploaded)].some((each) => each?.number === number);
  const bundle = isHere ? shelf.bundle(number) : undefined;
  ensure(bundle, 'not-found', `No bundle that runs, or is uploaded, has the number ${number}.`);
  return { data: bundle.subarray(offset, offset + READ_BYTES).toString('base64') };
}

function isCurrentSnapshot(desk: Desk, message: Json): boolean {
  requireExporter(desk);
  return readFields({ hash: text(64) }, message).hash === desk.shelf.record.snapshot?.hash;
}

function fetchSnapshot(desk: Desk, message: Json): Json {
  ensure(isCurrentSnapshot(desk, message), 'not-found', 'That export is gone. Ask for a new one.');
  const { offset } = readFields({ offset: integer(0) }, message);
  const part = Buffer.alloc(READ_BYTES);
  const file = fs.openSync(SNAPSHOT_FILE, 'r');
  const length = fs.readSync(file, part, 0, READ_BYTES, offset);
  fs.closeSync(file);
  return { data: part.toString('base64', 0, length) };
}

function write(desk: Desk, name: string, message: Json, timestamp: number): Json {
  if (name === 'propose') return propose(desk, message);
  if (name === 'upload') return upload(desk, message);
  if (name === 'approve') return approve(desk, message);
  if (name === 'revoke') return revoke(desk, message);
  if (name === 'cancel') return cancel(desk, message);
  if (name === 'export') return takeSnapshot(desk, message, timestamp);
  ensure(name === 'export-end', 'read-request', 'Send this as a read request.');
  if (isCurrentSnapshot(desk, message)) dropSnapshot(desk.shelf);
  return {};
}

function answer(
  { caller, message = {} }: UserRequest,
  shelf: Shelf | undefined,
  policy: Policy | undefined,
  ctx: RoundContext,
): Json {
  const name = String(message.cmd).slice('release.'.length);
  if (name === 'status') {
    // An error's text can hold a piece of the state.
    const maySee = ctx.readonly && policy?.exportKeys.includes(caller);
    const detail = maySee ? readIfThere(DETAIL_FILE)?.toString() : undefined;
    return { ...status(shelf, policy, ctx), yourKey: caller, detail };
  }
  if (shelf && name === 'fetch' && ctx.readonly) return fetchBundle(shelf, message);
  ensure(shelf && policy, 'no-upgrade-keys', 'This code has no upgrade keys, and cannot change.');
  const facts = { ledger: ctx.lclSeqNo ?? 0, contractId: ctx.contractId ?? '' };
  const desk = { shelf, policy, caller, ...facts };
  if (!ctx.readonly) return write(desk, name, message, ctx.timestamp ?? 0);
  ensure(name === 'export-part', 'read-only', 'This changes state: send it as a contract input.');
  return fetchSnapshot(desk, message);
}

/** With no `shelf`, the deployment never had keys. With no `policy`, it has none now. */
export function answerAll(
  requests: UserRequest[],
  shelf: Shelf | undefined,
  policy: Policy | undefined,
  ctx: RoundContext,
): Reply[] {
  const counts = new Map<string, number>();
  return requests.map((request) => {
    const { caller, echo } = request;
    const position = (counts.get(caller) ?? 0) + 1;
    counts.set(caller, position);
    try {
      const tooMany = `This round takes ${MAX_INPUTS} inputs from each user. Send the rest later.`;
      ensure(position <= MAX_INPUTS, 'too-many-inputs', tooMany);
      // A copy, since later inputs change the record.
      const result = JSON.parse(JSON.stringify(answer(request, shelf, policy, ctx)));
      return { caller, reply: { ok: true, ...result, ...echo } };
    } catch (error) {
      return { caller, reply: refusalReply(request, error) };
    }
  });
}
