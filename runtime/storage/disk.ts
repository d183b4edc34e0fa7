// Every file in the working folder is consensus state. A ledger's changes are first written as one
// journal, so that after a crash the next run sees all of them or none.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { unreadable } from '../errors.js';

const JOURNAL = 'journal.json';
const DRAFT = 'journal.tmp';

/** Null removes the file. */
export type Change = [file: string, content: string | Buffer | null];
type Entry = [file: string, content: string | null, encoding?: 'base64'];

function readIfThere(file: string): Buffer | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

function readJournal(): Entry[] {
  try {
    return [...JSON.parse(readIfThere(JOURNAL)?.toString() ?? '[]')];
  } catch {
    throw unreadable(`${JOURNAL} is not valid JSON.`);
  }
}

function replace(file: string, content: string | Buffer): void {
  fs.writeFileSync(DRAFT, content);
  fs.renameSync(DRAFT, file);
}

function apply(entries: Entry[]): void {
  for (const [file, content, encoding] of entries) {
    if (content === null) {
      if (fs.existsSync(file)) fs.unlinkSync(file);
      continue;
    }
    if (!fs.existsSync(dirname(file))) fs.mkdirSync(dirname(file));
    fs.writeFileSync(file, Buffer.from(content, encoding));
  }
  fs.unlinkSync(JOURNAL);
}

export class Disk {
  /** What a run that crashed had committed. A read request cannot write it out, so reads see it. */
  private unfinished = readJournal();

  read(file: string): Buffer | undefined {
    const entry = this.unfinished.find(([name]) => name === file);
    if (!entry) return readIfThere(file);
    return entry[1] === null ? undefined : Buffer.from(entry[1], entry[2]);
  }

  /** If this throws, nothing has changed. */
  save(changes: Change[]): void {
    if (this.unfinished.length > 0) apply(this.unfinished);
    this.unfinished = [];
    const [first] = changes;
    if (changes.length === 1 && first?.[1]) return replace(first[0], first[1]);

    const entries = changes.map(([file, content]): Entry =>
      Buffer.isBuffer(content) ? [file, content.toString('base64'), 'base64'] : [file, content],
    );
    replace(JOURNAL, JSON.stringify(entries));
    try {
      apply(entries);
    } catch (error) {
      this.unfinished = entries;
      console.error('The ledger is saved in its journal only:', error);
    }
  }
}
