import path from 'node:path';
import { KernelError } from '../../core/errors.js';
import { ProjectError } from '../../plugins/hotpocket/index.js';
import { findEntries } from '../../plugins/determinism/project/entries.js';
import { isCode, Resolver } from '../../plugins/determinism/project/resolver.js';
import { MAX_BYTES } from '../../plugins/determinism/schemas.js';
import { isInside, relativePath, statOf } from './disk.js';
import type { Workspace } from './workspace.js';

const LIBRARY_IMPORT = /['"`][^'"`\n]{0,80}(hotpocket-nodejs-contract|hp-contract-lib)[\w./]*['"`]/;
const INIT_CALL = /\.init\s*\(/;
const BUNDLE = /\b(__nccwpck_require__|__webpack_require__|__commonJS)\b/;

/** One thing to check. Paths are absolute. */
export interface Target {
  /** The folder that becomes the contract's state. */
  root: string;
  /** Undefined in a folder that has no contract: each of its files is then an entry. */
  entry: string | undefined;
  /** `project` adds the deployment checks, and `fragment` leaves out the contract API's. */
  scope: 'project' | 'contract' | 'fragment';
}

export class ContractFinder {
  constructor(private readonly workspace: Workspace) {}

  /** One target for each contract that the paths name, hold or belong to. */
  find(paths: readonly string[]): Target[] {
    const given = paths.map((each) => this.checked(each));
    const folders = given.filter((each) => statOf(each)?.isDirectory());
    const files = given.filter((each) => !folders.includes(each));
    const targets = [
      ...folders.flatMap((folder) => this.inFolder(folder)),
      ...this.topmost(files).flatMap((file) => this.aroundFile(file)),
    ];
    const keyOf = ({ root, entry }: Target): string => entry ?? root;
    const keys = targets.map(keyOf);
    return targets.filter((target, index) => keys.indexOf(keyOf(target)) === index);
  }

  private checked(given: string): string {
    const file = path.resolve(given);
    const stats = statOf(file);
    const hint = 'Name JavaScript or TypeScript files, or the folder of a project.';
    if (!stats) throw new KernelError('NOT_FOUND', `No file or folder is at "${given}".`, { hint });
    if (stats.isDirectory() || (stats.isFile() && isCode(file))) return file;
    if (path.basename(file) === 'package.json') return path.dirname(file);
    throw new ProjectError('NO_SOURCE', `"${given}" is not JavaScript or TypeScript.`, { hint });
  }

  /** Drops each file that another one imports, as after `check src/*.js`. */
  private topmost(files: readonly string[]): string[] {
    const reach = new Map(files.map((file) => [file, this.workspace.reachedFrom([file])]));
    const imports = (from: string, to: string): boolean => reach.get(from)?.has(to) ?? false;
    return files.filter((file) =>
      files.every((other) => !imports(other, file) || imports(file, other)),
    );
  }

  /** A file that a contract imports is judged as part of it, since its callers decide the verdict. */
  private aroundFile(file: string): Target[] {
    const project = this.workspace.contractPackageAbove(path.dirname(file));
    const root = project ?? path.dirname(file);
    const entries = project ? this.entriesOf(root, this.sourcesUnder(root)) : [];
    const owners = entries.filter((entry) => this.workspace.reachedFrom([entry]).has(file));
    if (owners.length > 0) return owners.map((entry) => ({ root, entry, scope: 'contract' }));
    const scope = this.libraryUsersFrom(file).length > 0 ? 'contract' : 'fragment';
    return [{ root, entry: file, scope }];
  }

  private inFolder(folder: string): Target[] {
    const sources = this.sourcesUnder(folder);
    if (sources.length === 0) {
      throw new ProjectError('NO_SOURCE', `${folder} holds no JavaScript or TypeScript source.`, {
        hint: 'node_modules, hidden folders and build output are skipped. Name a file to check it.',
      });
    }
    const fallback = this.workspace.contractPackageAbove(folder) ?? folder;
    const packages = new Map<string, string[]>();
    for (const file of sources) {
      const root = this.workspace.packageWithin(folder, path.dirname(file)) ?? fallback;
      packages.set(root, [...(packages.get(root) ?? []), file]);
    }
    const targets = [...packages].flatMap(([root, files]) => {
      const scope = isInside(folder, root) ? 'project' : 'contract';
      return this.entriesOf(root, files).map((entry): Target => ({ root, entry, scope }));
    });
    if (targets.length > 0) return targets;
    return fallback === folder
      ? [{ root: folder, entry: undefined, scope: 'project' }]
      : this.topmost(sources).flatMap((file) => this.aroundFile(file));
  }

  private sourcesUnder(folder: string): string[] {
    const code = this.workspace.filesUnder(folder).filter(isCode);
    const written = code.filter(
      (file) => (statOf(file)?.size ?? 0) <= 2 * MAX_BYTES && !this.matches(BUNDLE, file),
    );
    return written.length > 0 ? written : code;
  }

  /** What package.json builds or names, then any other file that starts a contract. */
  private entriesOf(root: string, sources: readonly string[]): string[] {
    const { bundled, main, usesContractLibrary } = this.workspace.manifestOf(root);
    const present = (file: string): boolean => sources.includes(file);
    const entries: string[] = [];
    const started = new Set<string>();
    for (const file of [
      ...[...bundled, ...main].filter(present),
      ...this.starters(root, sources),
    ]) {
      const inits = this.libraryUsersFrom(file).filter((user) => this.matches(INIT_CALL, user));
      const marks = inits.length > 0 ? inits : this.libraryUsersFrom(file);
      if (marks.every((mark) => started.has(mark))) continue;
      entries.push(file);
      for (const mark of marks) started.add(mark);
    }
    // A contract that forgot `init` still has to be checked, and told so.
    return entries.length === 0 && usesContractLibrary ? bundled.filter(present) : entries;
  }

  private starters(root: string, sources: readonly string[]): string[] {
    if (!sources.some((file) => this.matches(LIBRARY_IMPORT, file))) return [];
    const texts = new Map(
      sources.map((file) => [relativePath(root, file), this.workspace.textOf(file)]),
    );
    return findEntries(texts, new Resolver(texts)).map((entry) => path.resolve(root, entry));
  }

  private libraryUsersFrom(entry: string): string[] {
    const reached = [...this.workspace.reachedFrom([entry])];
    return reached.filter((file) => isCode(file) && this.matches(LIBRARY_IMPORT, file));
  }

  private matches(pattern: RegExp, file: string): boolean {
    return pattern.test(this.workspace.textOf(file));
  }
}
