// Changes the code, or leaves everything as it was. One journal decides which: before the new code
// is started it holds the way back, and one rename puts the whole switch in its place.
import fs from 'node:fs';
import { posix } from 'node:path';
import type { RoundContext } from '../round.js';
import { readIfThere, type Change } from '../storage/disk.js';
import { isCode, sha256, unpack, type Files } from './bundle.js';
import { DETAIL_FILE } from './commands.js';
import { isFolder } from './files.js';
import type { Failure, Prepared } from './program.js';
import { FOLDER, type Proposal, type Shelf } from './record.js';
import { describe, isFailure, tryBundle } from './trial.js';

const DAMAGED = { code: 'damaged', error: 'The stored bundle no longer has its hash.' };
const INTERRUPTED = {
  code: 'interrupted',
  error: 'The process ended while it started: it may loop, crash or run out of memory.',
};
const WRITES_CODE = { code: 'writes-files', error: 'Its database is kept where the code is.' };

const foldersOf = (name: string): string[] =>
  name.includes('/') ? [...foldersOf(posix.dirname(name)), posix.dirname(name)] : [];

/** Assets go where a deployment has them. One that the contract has written stays as it is. */
function assetsOf(files: Files, { record }: Shelf): [name: string, bytes: Buffer][] {
  const shipped = new Map(record.shipped);
  // A launcher that was deployed unbundled reads its settings from JSON files.
  const isUnbundled = record.shipped.some(([name]) => name === 'runtime/package.json');
  return [...files].filter(([name]) => {
    if (isCode(name) || (isUnbundled && name === 'config.json')) return false;
    const present = isFolder(name) ? undefined : readIfThere(name);
    return !present || shipped.get(name) === sha256(present);
  });
}

function clashIn(files: Files, names: string[]): Failure | undefined {
  const isFile = (name: string): boolean =>
    files.has(name) || (fs.existsSync(name) && !isFolder(name));
  const name = names.find((each) => isFolder(each) || foldersOf(each).some(isFile));
  if (name === undefined) return undefined;
  return { code: 'bad-bundle', error: `A file and a folder both claim the path of ${name}.` };
}

function wayBack(name: string): Change {
  const newFolder = foldersOf(name).find((folder) => !fs.existsSync(folder));
  return [newFolder ?? name, readIfThere(name) ?? null];
}

function report(number: number, { error, cause }: Failure): void {
  const detail = `Proposal ${number}: ${cause === undefined ? error : describe(cause)}`;
  console.error(`The upgrade failed, and the old code goes on. ${detail}`);
  // A builder cannot read a host's log.
  fs.writeFileSync(DETAIL_FILE, detail);
}

function commit(shelf: Shelf, proposal: Proposal, ledger: number, prepared: Prepared): void {
  const { record } = shelf;
  const { number, hash, size } = proposal;
  // The keys approved the others as successors of the old code.
  for (const other of record.proposals) {
    if (other.number !== number) shelf.end(other, ledger, { outcome: 'superseded' });
  }
  shelf.end(proposal, ledger, { outcome: 'switched' });
  if (record.running) shelf.put(record.running.number, null);
  record.running = { number, hash, size, ledger, policy: prepared.policy ?? false };
  shelf.save(prepared.changes);
}

export async function switchTo(shelf: Shelf, proposal: Proposal, ctx: RoundContext): Promise<void> {
  const ledger = ctx.lclSeqNo ?? 0;
  const end = ({ code, error }: Failure): void =>
    shelf.end(proposal, ledger, { outcome: 'failed', code, error });
  const fail = (failure: Failure, undo: Change[] = []): void => {
    end(failure);
    shelf.save(undo);
    report(proposal.number, failure);
  };

  const bundle = shelf.bundle(proposal.number);
  if (!bundle || sha256(bundle) !== proposal.hash) return fail(DAMAGED);
  const files = unpack(bundle);
  const assets = assetsOf(files, shelf);
  const names = assets.map(([name]) => name);
  const clash = clashIn(files, names);
  if (clash) return fail(clash);

  const undo = names.map(wayBack);
  shelf.ifInterrupted(() => end(INTERRUPTED), undo);
  for (const [name, bytes] of assets) {
    fs.mkdirSync(posix.dirname(name), { recursive: true });
    fs.writeFileSync(name, bytes);
  }
  const result = await tryBundle(files, ctx);
  if (isFailure(result)) return fail(result, undo);
  const isLaunchers = ([name]: Change): boolean =>
    isCode(name) || posix.normalize(name).split('/')[0] === FOLDER;
  if (result.changes.some(isLaunchers)) return fail(WRITES_CODE, undo);

  const installed = assets.map(([name, bytes]): [string, string] => [name, sha256(bytes)]);
  shelf.record.shipped = [...new Map([...shelf.record.shipped, ...installed])];
  return commit(shelf, proposal, ledger, result);
}
