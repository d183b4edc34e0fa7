import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

const EXTENSIONS = ['.js', '.ts', '.mjs', '.cjs', '.mts', '.cts', '.jsx', '.tsx', '.json'];

export function isCode(path: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(path) && !/\.d\.[cm]?ts$/i.test(path);
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** Finds the project file that an import names, as Node, TypeScript and bundlers do. */
export class Resolver {
  private readonly byLowerCase: ReadonlyMap<string, string>;

  constructor(private readonly texts: ReadonlyMap<string, string>) {
    this.byLowerCase = new Map([...texts.keys()].map((path) => [path.toLowerCase(), path]));
  }

  resolve(specifier: string, importer: string): string | undefined {
    if (isRelative(specifier)) return this.fileAt(posix.join(posix.dirname(importer), specifier));
    if (isBuiltin(specifier)) return undefined;
    // `@/db`, `~/db`, `#db` and `src/db` are aliases for a folder above the importer.
    const aliased = specifier.replace(/^([@~]\/|#\/?)/, '');
    if (aliased === specifier && !specifier.includes('/')) return undefined;
    for (let folder = posix.dirname(importer); ; folder = posix.dirname(folder)) {
      const found = this.fileAt(posix.join(folder, aliased.replace(/^@/, '')));
      if (found !== undefined || folder === posix.dirname(folder)) return found;
    }
  }

  fileAt(path: string): string | undefined {
    const stem = path.replace(/\/$/, '');
    const candidates = [
      stem,
      stem.replace(/\.([cm]?)js$/, '.$1ts'),
      ...EXTENSIONS.map((extension) => stem + extension),
      ...EXTENSIONS.map((extension) => posix.join(stem, `index${extension}`)),
    ];
    // A project written on Windows or macOS may spell a name in another case.
    return (
      candidates.find((candidate) => this.texts.has(candidate)) ??
      candidates.map((candidate) => this.byLowerCase.get(candidate.toLowerCase())).find(Boolean)
    );
  }
}
