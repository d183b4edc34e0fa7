import { posix } from 'node:path';
import { parseTsconfig } from 'get-tsconfig';
import { plainPath, type OnDisk } from '../../../core/index.js';
import { recordIn, remembering, type Json, type Reader } from './reader.js';

/** A tsconfig.json with all that it extends. Paths are the folder's. */
export interface Tsconfig {
  outDir?: string;
  rootDir?: string;
  baseUrl?: string;
  /** The keys of `paths`. */
  aliases: string[];
}

export class Tsconfigs {
  constructor(
    private readonly reader: Reader,
    private readonly disk: () => OnDisk,
  ) {}

  readonly at = remembering((file): Tsconfig | undefined => {
    const own = this.reader.json(file);
    if (!own) return undefined;
    const options = recordIn(this.extended(file, own).compilerOptions);
    const [outDir, rootDir, baseUrl] = [options.outDir, options.rootDir, options.baseUrl].map(
      (folder) =>
        typeof folder === 'string' ? plainPath(posix.join(file, '..', folder)) : undefined,
    );
    return { outDir, rootDir, baseUrl, aliases: Object.keys(recordIn(options.paths)) };
  });

  /** The one that governs the files of a folder. */
  above(folder: string): Tsconfig | undefined {
    const file = this.reader
      .foldersFrom(folder)
      .flatMap((each) => ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(each, name)))
      .find((candidate) => this.reader.json(candidate));
    return file === undefined ? undefined : this.at(file);
  }

  private extended(file: string, own: Json): Json {
    try {
      return own.extends ? parseTsconfig(this.disk().locate(file)) : own;
    } catch {
      // Its base is often a package, which is not installed or was not sent.
      return own;
    }
  }
}
