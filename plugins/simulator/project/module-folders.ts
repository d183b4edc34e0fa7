import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { KernelError } from '../../../core/index.js';
import type { Project } from '../../hotpocket/index.js';

function foldersAbove(folder: string): string[] {
  const parent = path.dirname(folder);
  return [path.join(folder, 'node_modules'), ...(parent === folder ? [] : foldersAbove(parent))];
}

function checkNamed(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new KernelError('NOT_FOUND', `The module folder ${folder} does not exist.`, {
      hint: 'Name a node_modules folder, or the project that has one.',
    });
  }
  const inner = path.join(folder, 'node_modules');
  return path.basename(folder) !== 'node_modules' && existsSync(inner) ? inner : folder;
}

/**
 * Where packages are looked for, first to last. A project's own come first. A contract given as
 * files has none, so those of the working directory stand behind the named ones.
 */
export function findModuleFolders(
  { folder: { location: dir }, root, modules }: Project,
  named: readonly string[],
): string[] {
  // A package of the workspace may have packages of its own.
  const homes =
    dir === undefined ? ['.'] : [root, ...[...modules.keys()].map((file) => path.dirname(file))];
  const nearby = [...new Set(homes)]
    .flatMap((home) => foldersAbove(path.resolve(dir ?? '.', home)))
    .filter((folder) => existsSync(folder));
  const checked = named.map(checkNamed);
  const folders = dir === undefined ? [...checked, ...nearby] : [...nearby, ...checked];
  return [...new Set(folders.map((folder) => realpathSync(folder)))];
}

function linksIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const child = path.join(folder, entry.name);
    if (entry.isDirectory() && entry.name.startsWith('@')) return linksIn(child);
    return entry.isSymbolicLink() && existsSync(child) ? [child] : [];
  });
}

/** Every link that is followed on the way to a file. Node's loader reads each of them. */
function linksOnTheWay(file: string): string[] {
  const parent = path.dirname(file);
  if (parent === file || !existsSync(file)) return [];
  const step = path.join(realpathSync(parent), path.basename(file));
  const onward = lstatSync(step).isSymbolicLink()
    ? [step, ...linksOnTheWay(path.resolve(path.dirname(step), readlinkSync(step)))]
    : [];
  return [...linksOnTheWay(parent), ...onward];
}

/**
 * What loading packages from these folders reads: they themselves, packages that are linked in from
 * elsewhere, as workspaces are, and the folders that those take their own packages from.
 */
export function findPackagePaths(moduleFolders: readonly string[]): string[] {
  const folders = new Set(moduleFolders);
  const paths = new Set<string>();
  for (const folder of folders) {
    for (const link of linksIn(folder)) {
      const real = realpathSync(link);
      const isKnown = [...folders].some((known) => real.startsWith(known + path.sep));
      const above = isKnown ? [] : foldersAbove(real).filter((each) => existsSync(each));
      for (const each of [real, ...[link, ...above].flatMap(linksOnTheWay)]) paths.add(each);
      for (const each of above) folders.add(realpathSync(each));
    }
  }
  return [...folders, ...paths];
}
