import { readdirSync, readFileSync, statSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import { KernelError, messageOf, type ToolError } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';

const MAX_LISTED_ENTRIES = 50_000;

export interface Listing {
  /** Whether to go into a folder. */
  enters(folder: string): boolean;
  maxDepth?: number;
}

export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

export function isFile(file: string): boolean {
  return statOf(file)?.isFile() ?? false;
}

/** The path from `folder` to `file`, with forward slashes on every system. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join('/');
}

export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

function unreadable(file: string, cause: unknown): ToolError {
  return new KernelError('FILE_UNREADABLE', `Cannot read ${file}: ${messageOf(cause)}`, {
    hint: 'Make it readable, or name the files and folders to check.',
    cause,
  });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (cause) {
    throw unreadable(folder, cause);
  }
}

/** The files under a folder, shallowest first. Links to folders are not followed: they may loop. */
export function listFiles(root: string, { enters, maxDepth = Infinity }: Listing): string[] {
  const files: string[] = [];
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    for (const entry of entriesOf(folder)) {
      const child = path.join(folder, entry.name);
      if (entry.isFile() || (entry.isSymbolicLink() && isFile(child))) files.push(child);
      if (entry.isDirectory() && depth < maxDepth && enters(child)) {
        queue.push({ folder: child, depth: depth + 1 });
      }
    }
    if (files.length + queue.length > MAX_LISTED_ENTRIES) {
      const message = `${root} holds more than ${MAX_LISTED_ENTRIES} files and folders.`;
      throw new KernelError('INPUT_TOO_LARGE', message, {
        hint: "Name the contract's own folder.",
      });
    }
  }
  return files;
}

export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (cause) {
    throw unreadable(file, cause);
  }
}
