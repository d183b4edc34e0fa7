import { posix } from 'node:path';
import type { Folder } from '../../../core/index.js';
import { ProjectError } from '../errors.js';
import { runtimePartOf } from '../runtime.js';
import { findAssets, findCopies, findNamedFiles } from './assets.js';
import { isOutput } from './build.js';
import { Reason, type Entry } from './entries.js';
import { MAX_SCANNED_BYTES, type Module, type Unread } from './graph.js';
import { CONTRACT_LIBRARY, isCode } from './paths.js';
import { followPackages, type PackageFilter, type Packages } from './packages.js';
import { recordIn, type Reader } from './reader.js';
import { Survey, type Found } from './survey.js';

const MAX_POSSIBLE_MODULES = 500;

interface Parts extends Found {
  reader: Reader;
  modules: Map<string, Module>;
  possible: Map<string, Module>;
  packages: Packages;
  unread: Unread[];
}

/** What a folder holds, read once for every tool that judges it. Paths are relative to the folder. */
export class Project {
  readonly folder: Folder;
  /** The files that start a contract, the likeliest first. Where none does, all the code. */
  readonly entries: readonly string[];
  /** Each entry, with the folder of its package. */
  readonly contracts: readonly { entry: string; root: string }[];
  /** The one that is meant. Undefined where nothing tells several apart. */
  readonly entry: string | undefined;
  /** False if no entry is built, is named or uses the contract library. */
  readonly isContract: boolean;
  /** The folder of the first entry's package.json, and the one that its build writes to. */
  readonly root: string;
  readonly outDir: string;
  /** The code and data that the entries import by name. */
  readonly modules: ReadonlyMap<string, Module>;
  /** What only an import with a computed name may load. */
  readonly possible: ReadonlyMap<string, Module>;
  /** The installed packages that were asked for. */
  readonly packages: Packages;
  readonly unread: readonly Unread[];
  private readonly reader: Reader;

  constructor(
    private readonly first: Entry,
    parts: Parts,
  ) {
    const second = parts.entries[1];
    this.reader = parts.reader;
    this.folder = parts.reader.folder;
    this.entries = parts.entries.map(({ file }) => file);
    this.contracts = parts.entries.map(({ file, build }) => ({ entry: file, root: build.root }));
    this.entry =
      !second || (first.reason < second.reason && first.reason < Reason.None)
        ? first.file
        : undefined;
    this.isContract = parts.isContract;
    this.root = first.build.root;
    this.outDir = first.outDir;
    this.modules = parts.modules;
    this.possible = parts.possible;
    this.packages = parts.packages;
    this.unread = parts.unread;
  }

  get usesLibrary(): boolean {
    return [...this.modules.values()].some((module) => module.usesLibrary);
  }

  /** The entry, for a tool that needs exactly one. */
  oneEntry(): string {
    if (this.entry !== undefined) return this.entry;
    throw new ProjectError(
      'ENTRY_NOT_FOUND',
      'Several files could be the entry, and no build says which.',
      {
        hint: `Set the entry to one of: ${this.entries.slice(0, 20).join(', ')}.`,
      },
    );
  }

  /** Empty for a file that is not there. */
  text(file: string): string {
    return this.reader.text(file);
  }

  /** True for what a build wrote. */
  isOutput(file: string): boolean {
    return isOutput(this.first.build, file);
  }

  /** The package's files, without packages, hidden names and what the build wrote. */
  ownFiles(): string[] {
    // A loose file may lie in any folder, such as a home, so only what is close by counts.
    const isLoose = this.folder.location !== undefined && !this.reader.manifestOf(this.root);
    const files = isLoose ? this.folder.list(this.root, { depth: 2 }) : this.reader.list(this.root);
    return files.filter((file) => !this.isOutput(file));
  }

  /** What is deployed beside the bundle, as its name there to the file that it comes from. */
  assets(): Map<string, string> {
    return findAssets(this.first, this.reader);
  }

  /** Each file that `npm run build` copies, and where it lands. */
  copies(): [from: string, to: string][] {
    return findCopies(this.first, this.reader);
  }

  /** The files, other than modules, that the code names in a string. */
  namedFiles(): string[] {
    // The runtime's launcher names kinds of file, such as ".json", and none of the project's.
    const modules = [...this.modules.values(), ...this.possible.values()].filter(
      ({ file }) => !runtimePartOf(this, file)?.startsWith('release/'),
    );
    return findNamedFiles(this.first, modules, this.reader);
  }

  /** The versions of the contract library that package.json allows. */
  libraryRange(): string | undefined {
    return this.reader.declared(CONTRACT_LIBRARY, this.root).range;
  }

  /** The contract library's version: as installed, else as locked, else the least that is allowed. */
  libraryVersion(): string | undefined {
    const { reader } = this;
    const place = `node_modules/${CONTRACT_LIBRARY}`;
    const exact = reader.foldersFrom(this.root).flatMap((folder) => {
      const locked = recordIn(reader.json(posix.join(folder, 'package-lock.json'))?.packages);
      return (
        reader.manifestOf(posix.join(folder, place))?.version ??
        recordIn(locked[place]).version ??
        []
      );
    });
    return /^[\^~>=v ]*(\d+\.\d+\.\d+)/.exec(String(exact[0] ?? this.libraryRange()))?.[1];
  }
}

async function follow(
  found: Found,
  reader: Reader,
): Promise<Pick<Parts, 'modules' | 'possible' | 'unread'>> {
  const modules = new Map<string, Module>();
  const possible = new Map<string, Module>();
  const unread = found.missing.map((file): Unread => ({
    text: `The build takes ${file}, which does not exist.`,
    isMissing: true,
  }));
  for (const root of new Set(found.entries.map(({ build }) => build.root))) {
    for (const file of ['package.json', 'tsconfig.json'].map((name) => posix.join(root, name))) {
      const line = reader.brokenAt.get(file);
      const text = `${file}:${line} is not valid JSON, so the build is not known.`;
      if (line !== undefined) unread.push({ text, isMissing: false });
    }
  }
  for (const { graph, file: entry } of found.entries) {
    const reached = await graph.reach([entry]);
    for (const module of reached.values()) {
      if (!modules.has(module.file)) unread.push(...graph.unreadIn(module));
      modules.set(module.file, module);
    }
    // The map grows as it is walked, since a module that may be loaded can compute names too.
    for (const { file: importer, imports } of reached.values()) {
      for (const site of imports.filter(({ isComputed }) => isComputed)) {
        const files = graph.candidatesFor(site, importer).filter((file) => !reached.has(file));
        const readable = files.filter(
          (file) => (reader.folder.stat(file)?.size ?? 0) <= MAX_SCANNED_BYTES,
        );
        const chosen = readable.slice(0, Math.max(0, MAX_POSSIBLE_MODULES - possible.size));
        if (site.specifier && files.some((file) => isCode(file) && !chosen.includes(file))) {
          const text = `${importer} has an import with a computed name, and too much code fits it.`;
          unread.push({ text, isMissing: false });
        }
        for (const [file, module] of await graph.reach(chosen)) {
          if (!reached.has(file)) possible.set(file, module);
          reached.set(file, module);
        }
      }
    }
  }
  for (const file of modules.keys()) possible.delete(file);
  return { modules, possible, unread };
}

export async function openProject(
  folder: Folder,
  entry?: string,
  isWanted: PackageFilter = () => false,
): Promise<Project> {
  const survey = new Survey(folder);
  try {
    const found = entry
      ? { entries: [await survey.entryAt(entry)], isContract: true, missing: [] }
      : await survey.find();
    const [first] = found.entries;
    if (!first) {
      const [missing] = found.missing;
      const problem = missing
        ? `The build takes ${missing}, which does not exist.`
        : `${folder.location ?? 'The project'} holds no JavaScript or TypeScript source.`;
      throw new ProjectError('NO_SOURCE', problem, {
        hint: folder.location
          ? 'node_modules and hidden folders are skipped. Name the folder of a project, or its entry.'
          : 'Name each file by its path, with its extension: {"src/index.js": "…"}.',
      });
    }
    const { reader } = survey;
    const own = await follow(found, reader);
    const importers = [...own.modules.values(), ...own.possible.values()];
    const packages = await followPackages(first.graph, { importers, reader, isWanted });
    return new Project(first, { ...found, ...own, packages, reader });
  } finally {
    await survey.close();
  }
}
