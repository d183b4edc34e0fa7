import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { KernelError } from '../errors.js';
import type { FileFacts, Folder, Listing, OnDisk } from './folder.js';
import { invalidPath, leavesFolder, plainPath, relativePath } from './paths.js';

const HIDDEN = /(^|\/)(node_modules\/|\.)/;
const MAX_CONFIG_BYTES = 256 * 1024;

/** Files that came in a call, as path to content. */
export class SentFolder implements Folder {
  readonly location = undefined;
  private readonly files = new Map<string, Buffer>();

  constructor(files: Readonly<Record<string, string | Uint8Array>>) {
    for (const [given, content] of Object.entries(files)) {
      const [file, bytes] = [plainPath(given), Buffer.from(content)];
      if (this.files.get(file)?.equals(bytes) === false) throw invalidPath(given, 'is given twice');
      this.files.set(file, bytes);
    }
  }

  stat(file: string): FileFacts | undefined {
    const content = this.files.get(file);
    return content && { size: content.length };
  }

  read(file: string): Buffer | undefined {
    return this.files.get(file);
  }

  list(under = '.', { depth = Infinity, everything = false }: Listing = {}): string[] {
    const prefix = under === '.' ? '' : `${under}/`;
    const isListed = (rest: string): boolean =>
      rest.split('/').length <= depth + 1 &&
      (everything || !HIDDEN.test(rest.replace(/^(\.\.\/)+/, '')));
    return [...this.files.keys()]
      .filter((file) => file.startsWith(prefix) && isListed(file.slice(prefix.length)))
      .sort();
  }

  /** A temporary copy of the names. Code is left out, since it may hold secrets. */
  onDisk(): OnDisk {
    const base = realpathSync(mkdtempSync(path.join(tmpdir(), 'evernode-files-')));
    const release = (): void => rmSync(base, { recursive: true, force: true });
    const names = [...this.files.keys()];
    // Deep enough for paths that start with "../".
    const climb = names.reduce((most, file) => Math.max(most, file.split('../').length), 1);
    const root = path.join(base, '_/'.repeat(Math.min(climb, 64)));
    const locate = (file: string): string => path.join(root, file.replaceAll(':', '_'));
    const paths = new Map(names.map((file) => [locate(file), file]));
    const isInside = (location: string): boolean => !leavesFolder(relativePath(base, location));
    try {
      // Nothing above the copy may count as part of it.
      for (const name of ['package.json', 'tsconfig.json'])
        writeFileSync(path.join(base, name), '{}');
      for (const [location, file] of paths) {
        if (!isInside(location)) throw invalidPath(file, 'leaves its folder');
        this.copy(file, location, isInside);
      }
    } catch (error) {
      release();
      throw error;
    }
    const pathOf = (location: string): string =>
      paths.get(location) ?? relativePath(root, location);
    return { locate, pathOf, release };
  }

  private copy(file: string, location: string, isInside: (location: string) => boolean): void {
    const content = this.files.get(file) ?? Buffer.of();
    const isConfig = file.endsWith('.json') && content.length <= MAX_CONFIG_BYTES;
    // A config from a caller must not point a library at this machine's own files.
    const confine = (_key: string, value: unknown): unknown =>
      typeof value === 'string' &&
      (!isInside(path.resolve(path.dirname(location), value)) || /^[^.].*\.\.[\\/]/.test(value))
        ? undefined
        : value;
    try {
      mkdirSync(path.dirname(location), { recursive: true });
      writeFileSync(
        location,
        isConfig ? (JSON.stringify(parse(content.toString()), confine) ?? '') : '',
      );
    } catch (cause) {
      const { code = '' } = cause as NodeJS.ErrnoException;
      if (/^E(EXIST|ISDIR|NOTDIR)$/.test(code))
        throw invalidPath(file, 'is both a file and a folder');
      if (/^(ENAMETOOLONG|ERR_INVALID_ARG_VALUE)$/.test(code))
        throw invalidPath(file, 'names no file');
      if (cause instanceof RangeError) return writeFileSync(location, '');
      throw new KernelError(
        'FILE_UNWRITABLE',
        `Could not write to the temporary folder (${code}).`,
        {
          hint: 'Set TMPDIR to a folder that has room, and that the server may write to.',
          cause,
        },
      );
    }
  }
}
