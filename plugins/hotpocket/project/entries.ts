import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { plainPath } from '../../../core/index.js';
import { OVERRIDE_FILE, scriptOf } from '../config.js';
import { DEFAULT_OUT_DIR, isOutput, type Build } from './build.js';
import { MAX_SCANNED_BYTES, type Graph, type Import, type Module } from './graph.js';
import { isBundlerOutput, isCode, isTestOrClient, isUnder, pathFrom } from './paths.js';
import { recordIn, type Reader } from './reader.js';

const USUAL_NAMES = ['src/contract', 'index', 'src/index', 'contract'];
const LIBRARY_NAME = /hotpocket-nodejs-contract|hp-contract-lib/;

/** Why a file is taken for an entry, the best reason first. */
export enum Reason {
  MainBuild,
  OtherBuild,
  Override,
  Main,
  UsualName,
  /** After each of the usual names. */
  None = 8,
}

/** One folder with a package.json, or a whole folder that has none. */
export interface Package {
  build: Build;
  graph: Graph;
}

export interface Entry extends Package {
  file: string;
  reason: Reason;
  /** The folder that the build writes it to. */
  outDir: string;
}

/** Those that pass a test, or all of them if none does. */
export function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

/** Finds the files that start a package's contracts. */
export class EntryFinder {
  constructor(
    private readonly owner: Package,
    private readonly reader: Reader,
  ) {}

  /** What the build takes, and then what hp.cfg.override and package.json start. */
  named(): Entry[] {
    const { root, steps } = this.owner.build;
    const built = steps.flatMap(({ entries, isMain, outDir, tool }) =>
      (tool === 'tsc' && entries.length === 0 ? this.startedIn(outDir) : entries).flatMap((file) =>
        this.entryAt(file, isMain ? Reason.MainBuild : Reason.OtherBuild, outDir),
      ),
    );
    // After tsc and then a bundler, the bundle is what is deployed.
    const lastBuilt = built.filter(
      (entry, at) =>
        !built
          .slice(at + 1)
          .some(({ file, reason }) => file === entry.file && reason === entry.reason),
    );
    return [
      ...lastBuilt,
      ...this.scriptIn(root).flatMap((file) => this.entryAt(file, Reason.Override)),
      ...this.main().flatMap((file) => this.entryAt(file, Reason.Main)),
    ];
  }

  /** The files that the main build takes and that are not there. */
  missing(): string[] {
    const { build } = this.owner;
    return build.steps
      .flatMap(({ isMain, entries }) => (isMain ? entries : []))
      .filter(
        (file) =>
          isCode(file) && !file.includes('*') && this.entryAt(file, Reason.MainBuild).length === 0,
      );
  }

  /** The entries that lead to the contract library. `sources` lists the package's own code. */
  async contracts(sources: () => string[]): Promise<Entry[]> {
    const { graph } = this.owner;
    const named = this.named();
    const built: Entry[] = [];
    const standalone: Entry[] = [];
    for (const entry of named.filter(({ reason }) => reason <= Reason.OtherBuild)) {
      const modules = [...(await graph.reach([entry.file])).values()];
      // What could not be followed may be what starts the contract.
      const mayStart = (module: Module): boolean =>
        module.usesLibrary ||
        (entry.reason === Reason.MainBuild && graph.unreadIn(module).length > 0);
      const isOwnOrNode = ({ file, specifier }: Import): boolean => !!file || isBuiltin(specifier);
      if (modules.some(mayStart)) built.push(entry);
      else if (
        entry.reason === Reason.MainBuild &&
        modules.every(({ imports }) => imports.every(isOwnOrNode))
      )
        standalone.push(entry);
    }
    if (built.length > 0) return built;

    const found: Entry[] = [];
    const started = new Set<string>();
    for (const entry of [...named, ...(await this.starters(sources()))]) {
      const users = [...(await graph.reach([entry.file])).values()].filter(
        ({ usesLibrary }) => usesLibrary,
      );
      const marks = prefer(users, ({ callsInit }) => callsInit).map(({ file }) => file);
      if (marks.every((mark) => started.has(mark))) continue;
      found.push(entry);
      for (const mark of marks) started.add(mark);
    }
    // What is built with no package at all is no client, so it is the others that are left over.
    return found.length > 0 && standalone.length > 0 ? standalone : found;
  }

  /** Where nothing uses the library: what the build takes, else all the code, else what was built. */
  others(sources: string[]): Entry[] {
    const named = this.named();
    const built = named.filter(({ reason }) => reason <= Reason.OtherBuild);
    if (built.length > 0) return built;
    const { root, outputs } = this.owner.build;
    const written = sources.filter((file) => !this.isBundle(file));
    const own = prefer(
      written.length > 0 ? written : sources,
      (file) => !isTestOrClient(pathFrom(root, file)),
    );
    const deployed = outputs.flatMap((folder) => [
      ...this.scriptIn(folder),
      posix.join(folder, 'index.js'),
    ]);
    const files =
      own.length > 0 ? own : deployed.filter((file) => this.reader.has(file)).slice(0, 1);
    return [...named, ...files.map((file) => this.unnamed(file))];
  }

  unnamed(file: string): Entry {
    const { root, outputs } = this.owner.build;
    const usual = USUAL_NAMES.indexOf(pathFrom(root, file).replace(/\.\w+$/, ''));
    const outDir =
      outputs.find((folder) => isUnder(folder, file)) ?? posix.join(root, DEFAULT_OUT_DIR);
    return {
      ...this.owner,
      file,
      outDir,
      reason: usual < 0 ? Reason.None : Reason.UsualName + usual,
    };
  }

  /** The files that call `init`, or the topmost that import one which does. */
  private async starters(sources: string[]): Promise<Entry[]> {
    const { graph, build } = this.owner;
    const written = sources.filter((file) => !this.isBundle(file));
    const mentions = written.filter((file) => LIBRARY_NAME.test(this.reader.text(file)));
    const users = (await Promise.all(mentions.map(graph.moduleAt))).filter(
      ({ usesLibrary }) => usesLibrary,
    );
    if (users.length === 0) return [];
    const isOwn = (file: string): boolean => !isTestOrClient(pathFrom(build.root, file));
    const likeliest = prefer(
      prefer(users, ({ callsInit }) => callsInit).map(({ file }) => file),
      isOwn,
    );

    const importers = new Map<string, string[]>();
    for (const { file, imports } of await Promise.all(prefer(written, isOwn).map(graph.moduleAt))) {
      for (const { file: imported } of imports) {
        if (imported && imported !== file)
          importers.set(imported, [...(importers.get(imported) ?? []), file]);
      }
    }
    const above = new Set(likeliest);
    for (const file of above) for (const importer of importers.get(file) ?? []) above.add(importer);
    const tops = [...above].filter((file) => !importers.has(file));
    return (tops.length > 0 ? tops : likeliest)
      .map((file) => this.unnamed(file))
      .sort((a, b) => a.reason - b.reason);
  }

  private isBundle(file: string): boolean {
    const size = this.reader.folder.stat(file)?.size ?? 0;
    return size > MAX_SCANNED_BYTES || isBundlerOutput(this.reader.text(file));
  }

  private entryAt(given: string, reason: Reason, outDir?: string): Entry[] {
    const file = this.sourceOf(plainPath(given));
    if (file === undefined || !isCode(file)) return [];
    const entry = this.unnamed(file);
    return [{ ...entry, reason, outDir: outDir ?? entry.outDir }];
  }

  /** Source comes before what was built from it: it is never stale, and its lines are the ones to fix. */
  private sourceOf(file: string): string | undefined {
    const { build } = this.owner;
    const output = build.outputs.findLast((folder) => isUnder(folder, file));
    if (output === undefined) return this.reader.fileAt(file);
    const rootDir = build.compiledFrom.get(output);
    if (rootDir === undefined) return undefined;
    const stem = pathFrom(output, file).replace(/\.[cm]?js$/, '');
    return this.reader
      .list(rootDir)
      .filter((source) => isCode(source) && !isOutput(build, source))
      .filter((source) => `/${source.replace(/\.\w+$/, '')}`.endsWith(`/${stem}`))
      .sort((a, b) => a.split('/').length - b.split('/').length)[0];
  }

  /** The script that a folder's hp.cfg.override starts. */
  private scriptIn(folder: string): string[] {
    const { contract } = this.reader.json(posix.join(folder, OVERRIDE_FILE)) ?? {};
    const script = scriptOf(recordIn(contract).bin_args);
    return script === undefined ? [] : [posix.join(folder, script)];
  }

  /** What is started from a compiler's output: the override's script, or else `main`. */
  private startedIn(outDir: string): string[] {
    const { root } = this.owner.build;
    const copied = this.scriptIn(root).map((file) => posix.join(outDir, pathFrom(root, file)));
    return [...this.scriptIn(outDir), ...copied, ...this.main()].slice(0, 1);
  }

  private main(): string[] {
    const { root } = this.owner.build;
    const main = this.reader.manifestOf(root)?.main;
    return typeof main === 'string' ? [posix.join(root, plainPath(main))] : [];
  }
}
