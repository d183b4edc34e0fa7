import { posix } from 'node:path';
import { clip, plainPath, type Folder, type OnDisk } from '../../../core/index.js';
import { ProjectError } from '../errors.js';
import { isOutput, readBuild } from './build.js';
import { EntryFinder, Reason, type Entry, type Package } from './entries.js';
import { Graph } from './graph.js';
import { CONTRACT_LIBRARY, isCode, isUnder } from './paths.js';
import { Reader, remembering } from './reader.js';
import { Resolver } from './resolver.js';
import { Tsconfigs } from './tsconfig.js';

export interface Found {
  /** The likeliest first. */
  entries: Entry[];
  /** False if none of them uses the contract library or is built. */
  isContract: boolean;
  /** Entries that a build names and that are not there. */
  missing: string[];
}

/** One look at a folder: its packages, and the contracts in them. Close it when done. */
export class Survey {
  readonly reader: Reader;
  private readonly tsconfigs: Tsconfigs;
  private readonly resolvers: Resolver[] = [];
  private onDisk: OnDisk | undefined;
  private readonly disk = (): OnDisk => (this.onDisk ??= this.folder.onDisk());

  constructor(private readonly folder: Folder) {
    this.reader = new Reader(folder);
    this.tsconfigs = new Tsconfigs(this.reader, this.disk);
  }

  async close(): Promise<void> {
    await Promise.all(this.resolvers.map((resolver) => resolver.close()));
    this.onDisk?.release();
  }

  private readonly packageAt = remembering(async (root): Promise<Package> => {
    const build = await readBuild(root, this.reader, this.tsconfigs);
    const resolver = new Resolver(build, this.reader, this.tsconfigs, this.disk);
    this.resolvers.push(resolver);
    return { build, graph: new Graph(build, this.reader, resolver) };
  });

  /** The nearest package at or above a folder, if it is a contract's. */
  contractPackageAbove(start: string): string | undefined {
    const root = this.reader.foldersFrom(start).find((each) => this.reader.manifestOf(each));
    return this.reader.declared(CONTRACT_LIBRARY, start).owner === root ? root : undefined;
  }

  /** The entry that a caller names, in the package that builds it or else holds it. */
  async entryAt(given: string): Promise<Entry> {
    const { reader } = this;
    const file = reader.fileAt(plainPath(given));
    if (file === undefined) {
      const code = reader.list('.').filter(isCode).slice(0, 20);
      throw new ProjectError('ENTRY_NOT_FOUND', `The entry "${clip(given)}" does not exist.`, {
        hint: `Leave entry out, or choose one of: ${code.join(', ')}.`,
      });
    }
    const top = this.contractPackageAbove('.') ?? '.';
    const roots = reader
      .foldersFrom(posix.dirname(file))
      .filter((each) => isUnder(top, each) && reader.manifestOf(each));
    for (const root of roots.toReversed()) {
      const owner = await this.packageAt(root);
      const finder = new EntryFinder(owner, reader);
      const built = finder
        .named()
        .find((entry) => entry.file === file && entry.reason <= Reason.OtherBuild);
      if (built || isOutput(owner.build, file)) return built ?? finder.unnamed(file);
    }
    return new EntryFinder(await this.packageAt(roots[0] ?? top), reader).unnamed(file);
  }

  /** The entries of every contract in the folder, or in the package that the folder is part of. */
  async find(): Promise<Found> {
    const top = this.contractPackageAbove('.') ?? '.';
    const packages = await this.packagesUnder(top);
    const finders = packages.map((owner) => ({
      finder: new EntryFinder(owner, this.reader),
      sources: () => this.sourcesOf(owner, packages),
    }));
    const contracts: Entry[] = [];
    for (const { finder, sources } of finders) contracts.push(...(await finder.contracts(sources)));
    const found =
      contracts.length > 0
        ? await this.topmost(await this.withoutBystanders(contracts))
        : finders.flatMap(({ finder, sources }) => finder.others(sources()));
    const isBuilt = found.some(({ reason }) => reason <= Reason.OtherBuild);
    // Between the packages of a tree, nothing says which is meant.
    const entries = found
      .map((entry) => (entry.build.root === top ? entry : { ...entry, reason: Reason.None }))
      .sort((a, b) => a.reason - b.reason)
      .filter(({ file }, at, all) => all.findIndex((other) => other.file === file) === at);
    const missing = isBuilt ? [] : finders.flatMap(({ finder }) => finder.missing());
    return { entries, missing, isContract: contracts.length > 0 || isBuilt };
  }

  /** A package's own code: not what it has built, nor that of the packages inside it. */
  sourcesOf({ build }: Package, packages: readonly Package[] = []): string[] {
    const inner = packages
      .map((each) => each.build.root)
      .filter((root) => !isUnder(root, build.root));
    return this.reader
      .list(build.root)
      .filter(
        (file) =>
          isCode(file) && !isOutput(build, file) && !inner.some((root) => isUnder(root, file)),
      );
  }

  private async packagesUnder(top: string): Promise<Package[]> {
    const packages = [await this.packageAt(top)];
    const manifests = this.reader
      .list(top)
      .filter((file) => posix.basename(file) === 'package.json');
    for (const root of manifests.map(posix.dirname).sort((a, b) => a.length - b.length)) {
      const isNew = root !== top && !packages.some(({ build }) => isOutput(build, root));
      if (isNew) packages.push(await this.packageAt(root));
    }
    return packages;
  }

  /** Drops a package that is built beside the contract, such as a site, and has no use for the library. */
  private async withoutBystanders(entries: Entry[]): Promise<Entry[]> {
    const reaches = await Promise.all(entries.map(({ graph, file }) => graph.reach([file])));
    const users = entries.filter((_, at) =>
      [...(reaches[at]?.values() ?? [])].some(({ usesLibrary }) => usesLibrary),
    );
    const mayUse = ({ build }: Entry): boolean =>
      this.reader.declared(CONTRACT_LIBRARY, build.root).owner === build.root ||
      users.some((user) => user.build === build);
    return users.length > 0 ? entries.filter(mayUse) : entries;
  }

  /** Drops what is only a part of another contract, as a workspace's packages may be. */
  private async topmost(entries: Entry[]): Promise<Entry[]> {
    const reaches = await Promise.all(entries.map(({ graph, file }) => graph.reach([file])));
    const starts = reaches.map((reach) =>
      [...reach.values()].some((each) => each.usesLibrary && each.callsInit),
    );
    return entries.filter(({ file, reason }, at) => {
      const isPart = entries.some(
        (other, index) => reaches[index]?.has(file) && !reaches[at]?.has(other.file),
      );
      // A contract that forgot `init` still has to be checked, and told so.
      return (
        reason === Reason.MainBuild ||
        (!isPart && (starts[at] || reason <= Reason.OtherBuild || !starts.includes(true)))
      );
    });
  }
}
