import { realpathSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { KernelError } from '../errors.js';
import { clip } from '../text.js';
import type { Folder } from './folder.js';
import { leavesFolder, relativePath, safePath } from './paths.js';
import { nearestExisting, writeFiles } from './write-files.js';

/** In a list of allowed folders, stands for all of them. */
export const ANY_FOLDER = '*';

export interface FolderSource {
  dir?: string;
  /** Path to content, in place of `dir`. */
  files?: Readonly<Record<string, string | Uint8Array>>;
}

/** Where a path leads, or would lead once it is made. Undefined for a link that leads nowhere. */
function realPathOf(given: string): string | undefined {
  const location = path.resolve(given);
  const existing = nearestExisting(location);
  try {
    return path.join(realpathSync.native(existing), path.relative(existing, location));
  } catch {
    return undefined;
  }
}

/** The one door to users' folders. Nothing outside the allowed ones is read or written. */
export class Workspace {
  private readonly allowed: readonly string[] | undefined;

  private onRead: ((bytes: Buffer) => void) | undefined;

  constructor(allowedDirs: readonly string[] = [ANY_FOLDER]) {
    this.allowed = allowedDirs.includes(ANY_FOLDER)
      ? undefined
      : allowedDirs.flatMap((dir) => realPathOf(dir) ?? []);
  }

  /** The allowed folders, or `ANY_FOLDER` alone. */
  get folders(): readonly string[] {
    return this.allowed ?? [ANY_FOLDER];
  }

  /** The same workspace, which reports each file that is read from disk through it. */
  observed(onRead: (bytes: Buffer) => void): Workspace {
    return Object.assign(Object.create(this) as Workspace, { onRead });
  }

  async open({ dir, files }: FolderSource): Promise<Folder> {
    if (files !== undefined && dir === undefined) {
      return new (await import('./sent-folder.js')).SentFolder(files);
    }
    if (dir === undefined || files !== undefined) {
      throw new KernelError('INVALID_ARGUMENTS', 'Give either dir or files, and not both.');
    }
    const location = this.admit(dir);
    const kind = this.kindOf(dir);
    if (kind !== 'folder') {
      const problem = kind === 'file' ? 'is not a folder' : 'does not exist';
      throw new KernelError('NOT_FOUND', `${clip(dir, 200)} ${problem}.`, {
        hint: "Give the project's folder.",
      });
    }
    const { DiskFolder } = await import('./disk-folder.js');
    return new DiskFolder(location, (real) => this.isAllowed(real), this.onRead);
  }

  /** What is at a path of this system. */
  kindOf(given: string): 'file' | 'folder' | undefined {
    const location = this.admit(given);
    if (nearestExisting(location) !== location) return undefined;
    return statSync(location).isDirectory() ? 'folder' : 'file';
  }

  /** Writes all the files or none, and replaces one only with `overwrite`. */
  write(dir: string, files: Readonly<Record<string, string>>, { overwrite = false } = {}): void {
    const located = Object.entries(files).map(
      ([file, text]) => [path.join(dir, safePath(file)), text] as const,
    );
    for (const [location] of located) this.admit(location);
    writeFiles(new Map(located), overwrite);
  }

  /** Removes files. A link is removed, and not what it leads to. */
  remove(dir: string, files: readonly string[]): void {
    const locations = files.map((file) => path.join(dir, safePath(file)));
    for (const location of locations) this.admit(location);
    for (const location of locations) rmSync(location, { force: true });
  }

  /** The real path, if it may be touched. */
  admit(given: string): string {
    const real = realPathOf(given);
    if (real !== undefined && this.isAllowed(real)) return real;
    if (real === undefined && this.allowed === undefined) {
      throw new KernelError(
        'INVALID_ARGUMENTS',
        `${clip(given, 200)} is a link that loops or leads nowhere.`,
        {
          hint: 'Mend the link, or give the real path.',
        },
      );
    }
    const allowed = this.allowed?.length
      ? `It may use ${this.allowed.join(', ')}.`
      : 'It has none.';
    throw new KernelError(
      'FOLDER_NOT_ALLOWED',
      `${clip(given, 200)} is outside the server's allowed folders.`,
      {
        hint: `${allowed} Send the project as files, or start the server with --allow-dir.`,
      },
    );
  }

  private isAllowed(real: string): boolean {
    return this.allowed?.some((dir) => !leavesFolder(relativePath(dir, real))) ?? true;
  }
}
