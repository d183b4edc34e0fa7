import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { ToolError } from '../../../core/index.js';

function foldersAbove(folder: string): string[] {
  const parent = path.dirname(folder);
  return [path.join(folder, 'node_modules'), ...(parent === folder ? [] : foldersAbove(parent))];
}

function checkNamed(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ToolError('FOLDER_NOT_FOUND', `The module folder ${folder} does not exist.`, {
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
export function findModuleFolders(dir: string | undefined, named: readonly string[]): string[] {
  const nearby = foldersAbove(path.resolve(dir ?? '.')).filter((folder) => existsSync(folder));
  const checked = named.map(checkNamed);
  const folders = dir === undefined ? [...checked, ...nearby] : [...nearby, ...checked];
  return [...new Set(folders.map((folder) => realpathSync(folder)))];
}

/** The real folders of packages that are linked in from elsewhere, as workspaces are. */
export function findLinkedPackages(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const child = path.join(folder, entry.name);
    if (entry.isDirectory() && entry.name.startsWith('@')) return findLinkedPackages(child);
    return entry.isSymbolicLink() && existsSync(child) ? [realpathSync(child)] : [];
  });
}
