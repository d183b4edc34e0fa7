import fs from 'node:fs';
import path from 'node:path';
import { MAX_FILES, MAX_FOLDER_BYTES } from '../limits.js';
import { fileEntry, folderEntry, isSameEntry, STATE, type Entry, type Tree } from './tree.js';

const OWNER_ACCESS = { file: 0o600, folder: 0o700 };

export class FolderTooLarge extends Error {}

/** Changes whenever the file does. Absent where the file system keeps only whole seconds. */
function stampOf({ ino, size, ctimeNs, mtimeNs }: fs.BigIntStats): string | undefined {
  return ctimeNs % 1_000_000_000n === 0n ? undefined : `${ino} ${size} ${ctimeNs} ${mtimeNs}`;
}

/** One node's folder on disk, and a copy in memory of what it held when last seen. */
export class NodeFolder {
  readonly stateFolder: string;
  private tree: Tree = new Map();
  private stamps = new Map<string, string | undefined>();

  constructor(
    readonly root: string,
    readonly tempFolder: string,
  ) {
    this.stateFolder = path.join(root, STATE);
    for (const folder of [root, tempFolder]) fs.mkdirSync(folder, { recursive: true });
  }

  /** Reads what a process has left. Only files that changed are read again. */
  scan(): Tree {
    const tree = new Map<string, Entry>();
    const stamps = new Map<string, string | undefined>();
    let bytes = 0;
    const visit = (folder: string): void => {
      for (const child of fs.readdirSync(path.join(this.root, folder))) {
        const name = path.posix.join(folder, child);
        const stats = fs.lstatSync(path.join(this.root, name), { bigint: true });
        bytes += Number(stats.size);
        if (bytes > MAX_FOLDER_BYTES || tree.size > 2 * MAX_FILES) throw new FolderTooLarge();
        if (!stats.isFile() && !stats.isDirectory()) continue;
        stamps.set(name, stampOf(stats));
        tree.set(name, this.read(name, stats));
        if (stats.isDirectory()) visit(name);
      }
    };
    visit('');
    this.stamps = stamps;
    return (this.tree = tree);
  }

  /** Makes the disk hold `target`, touching only what differs. */
  restore(target: Tree): void {
    if (target === this.tree) return;
    for (const [name, { content }] of this.tree) {
      if (target.has(name) && !content === !target.get(name)?.content) continue;
      fs.rmSync(path.join(this.root, name), { recursive: true, force: true });
    }
    for (const name of [...target.keys()].sort()) {
      const entry = target.get(name);
      if (entry && !isSameEntry(entry, this.tree.get(name))) this.write(name, entry);
    }
    this.tree = target;
  }

  private read(name: string, stats: fs.BigIntStats): Entry {
    const known = this.tree.get(name);
    const stamp = stampOf(stats);
    if (known && stamp !== undefined && stamp === this.stamps.get(name)) return known;
    const file = path.join(this.root, name);
    const mode = Number(stats.mode) & 0o777;
    const needed = stats.isFile() ? OWNER_ACCESS.file : OWNER_ACCESS.folder;
    if (stats.isDirectory()) {
      if ((mode & needed) !== needed) fs.chmodSync(file, mode | needed);
      return folderEntry(mode);
    }
    const isLocked = (mode & 0o400) === 0;
    if (isLocked) fs.chmodSync(file, mode | needed);
    const entry = fileEntry(fs.readFileSync(file), mode);
    if (isLocked) fs.chmodSync(file, mode);
    return entry;
  }

  private write(name: string, { mode, content }: Entry): void {
    const file = path.join(this.root, name);
    this.stamps.delete(name);
    if (content) {
      fs.rmSync(file, { force: true });
      fs.writeFileSync(file, content);
    } else {
      fs.mkdirSync(file, { recursive: true });
    }
    fs.chmodSync(file, content ? mode : mode | OWNER_ACCESS.folder);
  }
}
