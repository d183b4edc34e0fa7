import path from 'node:path';
import { isCode } from '../../plugins/determinism/project/resolver.js';
import { isInside, listFiles, readText } from './disk.js';
import { importsOf } from './imports.js';
import { readManifest, type Manifest } from './manifest.js';

const NEVER_SOURCE = /^(node_modules|\..+)$/;

function remembering<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

function* foldersFrom(folder: string): Generator<string> {
  yield folder;
  if (path.dirname(folder) !== folder) yield* foldersFrom(path.dirname(folder));
}

/** The disk as one run of the command sees it. Each file is read once. Paths are absolute. */
export class Workspace {
  readonly textOf = remembering(readText);
  readonly manifestOf: (folder: string) => Manifest = remembering(readManifest);
  private readonly importsOf = remembering((file) =>
    isCode(file) ? importsOf(file, this.textOf(file)) : [],
  );

  /** The files under a folder, without packages, hidden folders and build output. */
  filesUnder(root: string, maxDepth?: number): string[] {
    const isOutput = (folder: string): boolean => {
      const owner = this.packageWithin(root, path.dirname(folder)) ?? root;
      return this.manifestOf(owner).outputFolders.includes(folder);
    };
    return listFiles(root, {
      maxDepth,
      enters: (folder) => !NEVER_SOURCE.test(path.basename(folder)) && !isOutput(folder),
    });
  }

  /** The files themselves, and all that they import. */
  reachedFrom(files: readonly string[]): Set<string> {
    const reached = new Set(files);
    for (const file of reached) for (const imported of this.importsOf(file)) reached.add(imported);
    return reached;
  }

  /** The nearest folder with a package.json, from `folder` up to `root`. */
  packageWithin(root: string, folder: string): string | undefined {
    return [...foldersFrom(folder)].find(
      (each) => isInside(root, each) && this.manifestOf(each).exists,
    );
  }

  /** The nearest package at or above a folder, if it is a contract's. */
  contractPackageAbove(folder: string): string | undefined {
    const nearest = this.packageWithin(path.parse(folder).root, folder);
    return nearest && this.manifestOf(nearest).usesContractLibrary ? nearest : undefined;
  }
}
