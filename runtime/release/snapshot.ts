// A copy of the state at one ledger, for a rehearsal. The state moves on while a client reads it in
// parts, so the copy is made in a ledger, where the nodes also agree on its hash.
import fs from 'node:fs';
import type { Json } from '../contract.js';
import { ensure } from '../errors.js';
import { MAX_ID_LENGTH } from '../limits.js';
import { Disk } from '../storage/disk.js';
import { isCode, pack, sha256, type Files } from './bundle.js';
import { listFiles, remove } from './files.js';
import { requireThisContract, type Desk } from './proposals.js';
import { FOLDER, type Shelf } from './record.js';

export const SNAPSHOT_FILE = 'release-export';
const MAX_BYTES = 128 * 1024 * 1024;
const KEPT_LEDGERS = 1800;

export function requireExporter({ policy, caller }: Desk): void {
  const reason = 'Only a key in "liveUpgrade.exportKeys", or without those in "keys", may export.';
  ensure(policy.exportKeys.includes(caller), 'forbidden', reason);
}

/** All that the contract has written. */
function writtenFiles({ record }: Shelf): Files {
  const disk = new Disk();
  const isSkipped = (name: string): boolean =>
    [FOLDER, SNAPSHOT_FILE, 'node_modules', 'journal.tmp'].includes(name) || isCode(name);
  const names = new Set([...listFiles('.', isSkipped), ...disk.leftOver().map(([name]) => name)]);
  names.delete('journal.json');
  const shipped = new Map(record.shipped);
  const files: Files = new Map();
  let size = 0;
  for (const name of names) {
    const bytes = disk.read(name);
    if (!bytes || (shipped.has(name) && shipped.get(name) === sha256(bytes))) continue;
    size += bytes.length;
    ensure(size <= MAX_BYTES, 'too-large', `An export may have up to ${MAX_BYTES} bytes.`);
    files.set(name, bytes);
  }
  return files;
}

/** It runs before the contract does, so the copy is of the ledger before. */
export function takeSnapshot(desk: Desk, message: Json, timestamp: number): Json {
  requireExporter(desk);
  requireThisContract(desk, message);
  const { shelf, ledger } = desk;
  const { record } = shelf;
  // A client sends a slow request again, and must not lose the copy that it is reading.
  const label = String(message.requestId ?? `ledger ${ledger}`).slice(0, MAX_ID_LENGTH);
  const request = `${desk.caller} ${label}`;
  const isRepeat = record.snapshotRequest === request;
  ensure(!isRepeat || record.snapshot, 'not-found', 'That export is gone. Ask for a new one.');
  record.snapshotRequest = request;
  if (!isRepeat && record.snapshot?.ledger !== ledger - 1) {
    const copy = pack(writtenFiles(shelf));
    fs.writeFileSync(SNAPSHOT_FILE, copy);
    const facts = { hash: sha256(copy), size: copy.length, expiresAt: ledger + KEPT_LEDGERS };
    record.snapshot = { ledger: ledger - 1, timestamp, ...facts };
  }
  return { ...record.snapshot };
}

export function dropSnapshot({ record }: Shelf): void {
  remove(SNAPSHOT_FILE);
  record.snapshot = undefined;
}
