import { posix } from 'node:path';
import { clip, leavesFolder } from '../../../core/index.js';
import { isOutput, type Build } from './build.js';
import {
  isBundlerOutput,
  isCode,
  isContractLibrary,
  isRelative,
  isTestOrClient,
  isUnder,
  pathFrom,
} from './paths.js';
import { remembering, type Reader } from './reader.js';
import type { Resolution, Resolver } from './resolver.js';
import { scan, type ImportSite, type Scan } from './scan.js';

/** A larger file is a bundle or data, and is not searched for imports. */
export const MAX_SCANNED_BYTES = 4 * 1024 * 1024;
const NOT_JAVASCRIPT = /\.(node|wasm|coffee|vue|svelte)$|(^|\/)[^./]+$/;

export type Import = ImportSite & Resolution;

export interface Module extends Omit<Scan, 'imports'> {
  file: string;
  imports: Import[];
  usesLibrary: boolean;
}

/** Code that the entry needs and that could not be read. */
export interface Unread {
  /** A sentence that names it. */
  text: string;
  /** False if it is there, and can be run though not checked. */
  isMissing: boolean;
}

/** The modules of one package and the imports between them, each read when it is first reached. */
export class Graph {
  constructor(
    private readonly build: Build,
    private readonly reader: Reader,
    private readonly resolver: Resolver,
  ) {}

  readonly moduleAt = remembering(async (file): Promise<Module> => {
    const size = this.reader.folder.stat(file)?.size ?? 0;
    const isScanned = size <= MAX_SCANNED_BYTES && (isCode(file) || !posix.extname(file));
    const text = isScanned ? this.reader.text(file) : '';
    const scanned = scan(text);
    const sites = scanned.imports;
    // The libraries inside a bundle bring a `require` of their own.
    const isBundle = isBundlerOutput(text);
    const imports = await Promise.all(
      sites.map(async (site): Promise<Import> => {
        if (site.isComputed) return site;
        const resolution = await this.resolver.resolve(site, file);
        return { ...site, ...(isBundle && resolution.problem ? {} : resolution) };
      }),
    );
    const usesLibrary = sites.some(({ specifier }) => isContractLibrary(specifier));
    // Not a copy, which would read the parts that are left until they are needed.
    return Object.assign(scanned, {
      file,
      usesLibrary,
      imports: imports.filter(({ isComputed }) => !(isBundle && isComputed)),
    });
  });

  /** The files themselves, and all that they import by name. */
  async reach(files: Iterable<string>): Promise<Map<string, Module>> {
    const reached = new Map<string, Module>();
    for (let wave = [...files]; wave.length > 0;) {
      const modules = await Promise.all(wave.map(this.moduleAt));
      for (const module of modules) reached.set(module.file, module);
      const imported = modules.flatMap(({ imports }) => imports.flatMap(({ file }) => file ?? []));
      wave = [...new Set(imported)].filter((file) => !reached.has(file));
    }
    return reached;
  }

  /** The files that an import with a computed name may load. */
  candidatesFor({ specifier }: Import, importer: string): string[] {
    const isNear = isRelative(specifier);
    const start = posix.join(posix.dirname(importer), specifier.replace(/[^/]*$/, ''), '.');
    const { root } = this.build;
    const folder = isNear && !(leavesFolder(start) && isUnder(start, root)) ? start : root;
    const isBuilt = isOutput(this.build, importer);
    return this.reader
      .list(folder)
      .filter((file) => isCode(file) || /(?<!-lock)\.json$/.test(file))
      .filter(
        (file) =>
          isOutput(this.build, file) === isBuilt &&
          (isNear || !isTestOrClient(pathFrom(root, file))),
      );
  }

  unreadIn({ file: importer, imports }: Module): Unread[] {
    let [line, counted] = [1, 0];
    return imports.flatMap(({ specifier, start, file, problem, isComputed }) => {
      const isOpaque = file !== undefined && NOT_JAVASCRIPT.test(file);
      if (isComputed || (!problem && !isOpaque)) return [];
      // JSON above the project is one of a node's own files, and is read when the contract runs.
      const target = posix.join(importer, '..', specifier);
      const isPrivate = specifier.startsWith('/') || !isUnder(this.build.root, target);
      if (isPrivate && specifier.endsWith('.json')) return [];
      line += this.reader.text(importer).slice(counted, start).split('\n').length - 1;
      counted = start;
      const text = `${importer}:${line} imports "${clip(specifier)}", which ${problem ?? 'is not JavaScript'}.`;
      return [{ text, isMissing: problem !== undefined }];
    });
  }
}
