// Every file in the working folder is consensus state. A ledger's changes are first written as one
// journal, so that after a crash the next run sees all of them or none.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { unreadable } from '../errors.js';

const JOURNAL = 'journal.json';
const DRAFT = 'journal.tmp';

/** Null removes the file. */
export type Change = [file: string, content: string | Buffer | null];
export type Entry = [file: string, content: string | null, encoding?: 'base64'];

export function readIfThere(file: string): Buffer | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

function readJournal(file: string): Entry[] {
  try {
    return [...JSON.parse(readIfThere(file)?.toString() ?? '[]')];
  } catch {
    throw unreadable(`${file} is not valid JSON.`);
  }
}

function contentOf([, content, encoding]: Entry): Buffer | null {
  return content === null ? null : Buffer.from(content, encoding);
}

export class Disk {
  private readonly journal: string;
  private readonly draft: string;
  /** What a run that crashed had committed. A read request cannot write it out, so reads see it. */
  private unfinished: Entry[];

  /** `prefix` goes before the name of its journal. */
  constructor(prefix = '') {
    this.journal = prefix + JOURNAL;
    this.draft = prefix + DRAFT;
    this.unfinished = readJournal(this.journal);
  }

  read(file: string): Buffer | undefined {
    const entry = this.unfinished.find(([name]) => name === file);
    return entry ? (contentOf(entry) ?? undefined) : readIfThere(file);
  }

  /** What `finish` would do. */
  leftOver(): Change[] {
    const changes = this.unfinished.map((entry): Change => [entry[0], contentOf(entry)]);
    return changes.length > 0 ? [...changes, [this.journal, null]] : [];
  }

  finish(): void {
    if (this.unfinished.length > 0) this.apply(this.unfinished);
    this.unfinished = [];
  }

  /** Writes only the journal: the next run makes these changes, unless a `save` of several comes first. */
  leave(changes: Change[]): Entry[] {
    const entries = changes.map(([file, content]): Entry =>
      Buffer.isBuffer(content) ? [file, content.toString('base64'), 'base64'] : [file, content],
    );
    this.replace(this.journal, JSON.stringify(entries));
    return entries;
  }

  /** If this throws, nothing has changed. */
  save(changes: Change[]): void {
    this.finish();
    const [first] = changes;
    if (changes.length === 1 && first?.[1]) return this.replace(first[0], first[1]);

    const entries = this.leave(changes);
    try {
      this.apply(entries);
    } catch (error) {
      this.unfinished = entries;
      console.error('The ledger is saved in its journal only:', error);
    }
  }

  private replace(file: string, content: string | Buffer): void {
    fs.writeFileSync(this.draft, content);
    fs.renameSync(this.draft, file);
  }

  private apply(entries: Entry[]): void {
    for (const entry of entries) {
      const [file] = entry;
      const content = contentOf(entry);
      if (content === null) {
        if (fs.existsSync(file)) fs.rmSync(file, { recursive: true });
        continue;
      }
      if (!fs.existsSync(dirname(file))) fs.mkdirSync(dirname(file));
      fs.writeFileSync(file, content);
    }
    fs.unlinkSync(this.journal);
  }
}
