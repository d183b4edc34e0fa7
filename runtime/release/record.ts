// What the launcher keeps. It lies outside the contract's state and store, with its own journal.
import fs from 'node:fs';
import { ensure, unreadable } from '../errors.js';
import { Disk, readIfThere, type Change } from '../storage/disk.js';
import { parseFile } from '../storage/pages.js';
import { isCode, isReserved, sha256 } from './bundle.js';
import { listFiles } from './files.js';
import type { Policy } from './policy.js';

export const FOLDER = 'release';
const FILE = `${FOLDER}/record.json`;
const MAX_ENDED = 20;

export interface Release {
  /** Never used twice, so an approval is good for one proposal. */
  number: number;
  hash: string;
  size: number;
}

export interface Proposal extends Release {
  proposer: string;
  /** For each part of the upload, 1 once it is here. */
  parts: string;
  approvals: string[];
  revoked: string[];
  cancels: string[];
  /** Set while it has enough approvals. The old code serves up to and including this ledger. */
  switchLedger?: number;
  /** Set as that ledger begins, so that the next can tell if the switch was never tried. */
  isDue?: boolean;
}

export interface Ending {
  outcome: 'switched' | 'failed' | 'cancelled' | 'superseded';
  code?: string;
  error?: string;
}

export interface Ended extends Release, Ending {
  ledger: number;
}

export interface Snapshot {
  /** The last that the state has seen. */
  ledger: number;
  timestamp: number;
  hash: string;
  size: number;
  expiresAt: number;
}

export interface Record {
  version: 1;
  contractId?: string;
  /** The last that ran, which a read request is not told. */
  ledger: number;
  nextNumber: number;
  /** Missing while the deployed code runs. */
  running?: Release & { ledger: number; policy: Policy | false };
  /** The hashes of files that came with code, to tell them from those that the contract wrote. */
  shipped: [name: string, hash: string][];
  proposals: Proposal[];
  /** The latest first. */
  ended: Ended[];
  snapshot?: Snapshot;
  /** Who asked for the last one, and under which `requestId`. */
  snapshotRequest?: string;
}

export const bundleFile = (number: number): string => `${FOLDER}/${number}.bundle`;
export const isUploaded = ({ parts }: Proposal): boolean => !parts.includes('0');

function firstRecord(isReadOnly: boolean): Record {
  const isSkipped = (name: string): boolean => isReserved(name) || name === 'node_modules';
  const names = isReadOnly ? [] : listFiles('.', isSkipped);
  const shipped = names.map((name): [string, string] => [name, sha256(fs.readFileSync(name))]);
  return { version: 1, ledger: 0, nextNumber: 1, shipped, proposals: [], ended: [] };
}

/** The record and the bundles, during one round. */
export class Shelf {
  record: Record;
  private readonly disk = new Disk(`${FOLDER}/`);
  private readonly unsaved = new Map<string, Buffer | null>();
  private savedText: string | undefined;

  constructor(isReadOnly: boolean) {
    const isHalfDone = this.disk.leftOver().length > 0;
    ensure(!(isHalfDone && isReadOnly), 'switching', 'The code is being changed. Ask again.');
    if (!isReadOnly && !fs.existsSync(FOLDER)) fs.mkdirSync(FOLDER);
    if (!isReadOnly) this.disk.finish();
    this.savedText = this.disk.read(FILE)?.toString();
    const saved = this.savedText === undefined ? undefined : parseFile(FILE, this.savedText);
    if (saved && saved.version !== 1) throw unreadable(`${FILE} is damaged.`);
    this.record = (saved as Record | undefined) ?? firstRecord(isReadOnly);
  }

  /** Notes the ledger. A state that was copied from another cluster brings no approval with it. */
  enter(contractId: string | undefined, ledger: number): void {
    const { record } = this;
    if (record.ledger > 0 && (record.contractId !== contractId || record.ledger > ledger)) {
      for (const each of record.proposals) this.end(each, ledger, { outcome: 'superseded' });
      const isAsShipped = ([name, hash]: [string, string]): boolean =>
        !isCode(name) || sha256(readIfThere(name) ?? Buffer.of()) === hash;
      // Under the same launcher the release goes on. Other code was deployed in order to run.
      if (!record.shipped.every(isAsShipped)) {
        if (record.running) this.put(record.running.number, null);
        this.record = { ...firstRecord(false), nextNumber: record.nextNumber };
      }
    }
    Object.assign(this.record, { contractId, ledger });
  }

  /** It may be changed in place once it has been given to `put`. */
  bundle(number: number): Buffer | undefined {
    return this.unsaved.get(bundleFile(number)) ?? this.disk.read(bundleFile(number));
  }

  put(number: number, bundle: Buffer | null): void {
    this.unsaved.set(bundleFile(number), bundle);
  }

  end({ number, hash, size }: Release, ledger: number, ending: Ending): void {
    const { record } = this;
    record.proposals = record.proposals.filter((each) => each.number !== number);
    const earlier = record.ended.filter((each) => each.number !== number);
    record.ended = [{ number, hash, size, ledger, ...ending }, ...earlier].slice(0, MAX_ENDED);
    if (ending.outcome !== 'switched') this.put(number, null);
  }

  /** Saves all that has changed, and these files, in one step. */
  save(others: Change[] = []): void {
    const text = JSON.stringify(this.record);
    const changes: Change[] = [...others, ...this.unsaved];
    if (text !== this.savedText) changes.push([FILE, text]);
    if (changes.length > 0) this.disk.save(changes);
    this.disk.finish();
    this.unsaved.clear();
    this.savedText = text;
  }

  /** Leaves word of what the next ledger must do if the process ends before the next `save`. */
  ifInterrupted(change: () => void, others: Change[]): void {
    const { record } = this;
    this.record = JSON.parse(JSON.stringify(record));
    change();
    this.disk.leave([...others, ...this.unsaved, [FILE, JSON.stringify(this.record)]]);
    this.unsaved.clear();
    this.record = record;
  }
}
