import { posix } from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { decodeText, isRecord, type Folder } from '../../../core/index.js';
import { unwrapCode } from './pasted-code.js';
import { isCode, spellingsOf } from './paths.js';

const DEPENDENCY_FIELDS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
];
const MAX_CONFIG_BYTES = 8 * 1024 * 1024;

export type Json = Record<string, unknown>;

export const recordIn = (value: unknown): Json => (isRecord(value) ? value : {});

export function remembering<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

/** A folder as the model reads it: each file once, and by the names that code gives to it. */
export class Reader {
  /** The JSON files that did not parse, with the line of the first fault. */
  readonly brokenAt = new Map<string, number>();

  constructor(readonly folder: Folder) {}

  /** Empty for a file that is not there. */
  readonly text = remembering((file) => {
    const text = decodeText(this.folder.read(file) ?? Buffer.of(), file, { lossy: true });
    return this.folder.location === undefined && isCode(file) ? unwrapCode(text) : text;
  });

  /** As much as can be read of a JSON file. */
  readonly json = remembering((file): Json | undefined => {
    const size = this.folder.stat(file)?.size;
    if (size === undefined || size > MAX_CONFIG_BYTES) return undefined;
    try {
      const [text, errors] = [this.text(file), [] as ParseError[]];
      const value: unknown = parse(text, errors, { allowTrailingComma: true });
      if (errors[0]) this.brokenAt.set(file, text.slice(0, errors[0].offset).split('\n').length);
      return recordIn(value);
    } catch (error) {
      if (error instanceof RangeError) return {};
      throw error;
    }
  });

  readonly list = remembering((under) => this.folder.list(under));

  has(file: string): boolean {
    return this.folder.stat(file) !== undefined;
  }

  manifestOf(folder: string): Json | undefined {
    return this.json(posix.join(folder, 'package.json'));
  }

  /** The range that the nearest package.json gives for a package, and where that file is. */
  declared(name: string, folder: string): { range?: string; owner?: string } {
    for (const owner of this.foldersFrom(folder)) {
      const manifest = this.manifestOf(owner);
      const range = DEPENDENCY_FIELDS.map((field) => recordIn(manifest?.[field])[name]).find(
        Boolean,
      );
      if (typeof range === 'string') return { range, owner };
    }
    return {};
  }

  /** A folder and those that hold it, nearest first, to the top of the disk. */
  foldersFrom(start: string): string[] {
    const above = this.folder.location?.split(/[\\/]/).length ?? 1;
    const steps = above + (start === '.' ? 0 : start.split('/').length);
    return Array.from({ length: steps }, (_, up) =>
      posix.join(start, ...Array<string>(up).fill('..')),
    );
  }

  /** The file that a path stands for. One written on Windows or macOS may be in another case. */
  fileAt(stem: string): string | undefined {
    const spellings = spellingsOf(stem);
    const exact = spellings.find((file) => this.has(file));
    if (exact !== undefined) return exact;
    // Only inside the folder: a listing of what lies above it could be of any size.
    const near = stem.startsWith('..')
      ? this.folder.list(posix.dirname(stem), { depth: 1 })
      : this.list('.');
    const byLowerCase = new Map(near.map((file) => [file.toLowerCase(), file]));
    return spellings.map((file) => byLowerCase.get(file.toLowerCase())).find(Boolean);
  }
}
