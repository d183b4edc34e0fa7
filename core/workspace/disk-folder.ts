import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { messageOf, type ToolError } from '../errors.js';
import { KernelError } from '../errors.js';
import type { FileFacts, Folder, Listing, OnDisk } from './folder.js';
import { relativePath } from './paths.js';

const MAX_LISTED_ENTRIES = 50_000;

const unreadable = (file: string, cause: unknown): ToolError =>
  new KernelError('FILE_UNREADABLE', `Cannot read ${file}: ${messageOf(cause)}`, {
    hint: 'Make it readable, or name the folder of the project alone.',
    cause,
  });

export class DiskFolder implements Folder {
  constructor(
    readonly location: string,
    private readonly isAllowed: (realPath: string) => boolean,
    private readonly onRead?: (bytes: Buffer) => void,
  ) {}

  stat(file: string): FileFacts | undefined {
    const real = this.follow(file);
    const stats = real === undefined ? undefined : statSync(real);
    if (!stats?.isFile()) return undefined;
    return { size: stats.size, modifiedMs: stats.mtimeMs, isExecutable: !!(stats.mode & 0o100) };
  }

  read(file: string): Buffer | undefined {
    try {
      const bytes = this.stat(file) && readFileSync(path.resolve(this.location, file));
      if (bytes) this.onRead?.(bytes);
      return bytes;
    } catch (cause) {
      throw unreadable(file, cause);
    }
  }

  list(under = '.', { depth, everything = false }: Listing = {}): string[] {
    const cwd = this.follow(under);
    if (cwd === undefined || !statSync(cwd).isDirectory()) return [];
    // The library passes over a folder that it cannot read, and has no limit of its own.
    let failure: ToolError | undefined;
    let seen = 0;
    const entriesOf = (folder: string): Dirent[] => {
      if (failure) return [];
      try {
        const entries = readdirSync(folder, { withFileTypes: true });
        if ((seen += entries.length) > MAX_LISTED_ENTRIES) failure = this.tooLarge(under);
        const follows = (link: string): unknown =>
          everything ? this.follow(link) : this.stat(link);
        return entries.filter(
          (each) => !each.isSymbolicLink() || follows(path.join(folder, each.name)),
        );
      } catch (cause) {
        failure = unreadable(folder, cause);
        return [];
      }
    };
    const files = globSync('**', {
      cwd,
      deep: depth,
      dot: everything,
      ignore: everything ? [] : ['**/node_modules/**', '**/.*/**'],
      fs: { readdirSync: entriesOf as unknown as typeof readdirSync },
    });
    if (failure) throw failure;
    return files.map((file) => path.posix.join(under, file)).sort();
  }

  onDisk(): OnDisk {
    return {
      locate: (file) => path.resolve(this.location, file),
      pathOf: (location) => relativePath(this.location, location),
      release: () => undefined,
    };
  }

  /** Where a path really leads. Undefined if to nothing, in a loop, or out of the allowed folders. */
  private follow(file: string): string | undefined {
    try {
      const real = realpathSync.native(path.resolve(this.location, file));
      return this.isAllowed(real) ? real : undefined;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'EACCES') throw unreadable(file, cause);
      return undefined;
    }
  }

  private tooLarge(under: string): ToolError {
    const message = `${path.resolve(this.location, under)} holds more than ${MAX_LISTED_ENTRIES} files and folders.`;
    return new KernelError('INPUT_TOO_LARGE', message, { hint: "Name the project's own folder." });
  }
}
