import type { Graph, Module } from './graph.js';
import { isDependency, isRelative, packageNameOf } from './paths.js';
import type { Reader } from './reader.js';

const MAX_PACKAGE_BYTES = 512 * 1024;
const MAX_TOTAL_BYTES = 4 * MAX_PACKAGE_BYTES;

/** Chooses the packages whose source is to be read, by the name that they are imported under. */
export type PackageFilter = (specifier: string) => boolean;

export interface Packages {
  /** The files of the packages that were read whole. */
  modules: Map<string, Module>;
  /** The names of those that are too large. */
  tooLarge: Set<string>;
}

export async function followPackages(
  graph: Graph,
  {
    importers,
    reader,
    isWanted,
  }: { importers: Iterable<Module>; reader: Reader; isWanted: PackageFilter },
): Promise<Packages> {
  const packages: Packages = { modules: new Map(), tooLarge: new Set() };
  const wantedBy = ({
    file: importer,
    imports,
  }: Module): { specifier: string; installed: string }[] =>
    imports.flatMap(({ specifier, installed }) => {
      const isInner =
        isDependency(importer) && (isRelative(specifier) || specifier.startsWith('#'));
      return installed && (isInner || isWanted(specifier)) ? { specifier, installed } : [];
    });
  let total = 0;

  for (const { specifier, installed } of [...importers].flatMap(wantedBy)) {
    const files = new Set([installed]);
    const reached: Module[] = [];
    const room = Math.min(MAX_PACKAGE_BYTES, MAX_TOTAL_BYTES - total);
    let bytes = 0;
    for (const file of files) {
      if (packages.modules.has(file)) continue;
      bytes += reader.folder.stat(file)?.size ?? 0;
      if (bytes > room) break;
      const module = await graph.moduleAt(file);
      reached.push(module);
      for (const inner of wantedBy(module)) files.add(inner.installed);
    }
    if (bytes > room) {
      packages.tooLarge.add(packageNameOf(specifier));
      continue;
    }
    total += bytes;
    for (const module of reached) packages.modules.set(module.file, module);
  }
  return packages;
}
