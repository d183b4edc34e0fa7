import { invalidPath } from '../../../core/index.js';
import { sha256 } from '../scenario/keys.js';

export const STATE = 'state';
export const PATCH_CONFIG = 'patch.cfg';
const FOLDER: Entry = { mode: 0o755, digest: 'folder' };

/** A file, or a folder if it has no content. */
export interface Entry {
  mode: number;
  content?: Buffer;
  digest: string;
}

/** All that a node keeps, by path: `state/…`, `patch.cfg` and its private files. */
export type Tree = ReadonlyMap<string, Entry>;

export const fileEntry = (content: Buffer, mode = 0o644): Entry => ({
  mode,
  content,
  digest: sha256(content).toString('hex'),
});

export const folderEntry = (mode: number): Entry => ({ ...FOLDER, mode });

export const isSameEntry = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a?.digest === b?.digest && a?.mode === b?.mode;

/** Whether consensus covers a path. The rest is private to the node. */
export const isAgreed = (name: string): boolean =>
  name === PATCH_CONFIG || name.startsWith(`${STATE}/`);

function hasPrivateFiles(tree: Tree): boolean {
  for (const name of tree.keys()) if (!isAgreed(name) && name !== STATE) return true;
  return false;
}

/** The agreed part of one tree, with the private part of another. */
export function combine(agreed: Tree, own: Tree): Tree {
  if (agreed === own || !(hasPrivateFiles(agreed) || hasPrivateFiles(own))) return agreed;
  return new Map([
    ...[...own].filter(([name]) => !isAgreed(name)),
    ...[...agreed].filter(([name]) => isAgreed(name)),
  ]);
}

/** The tree with these files, and the folders that they need, added or replaced. */
export function withFiles(tree: Tree, files: Iterable<readonly [string, Entry]>): Tree {
  const next = new Map(tree);
  for (const [name, entry] of files) {
    const parts = name.split('/');
    const parents = parts.slice(1).map((_, index) => parts.slice(0, index + 1).join('/'));
    const isFolder = next.has(name) && !next.get(name)?.content;
    if (isFolder || parents.some((parent) => next.get(parent)?.content)) {
      throw invalidPath(name.replace(`${STATE}/`, ''), 'uses one name for a file and a folder');
    }
    for (const parent of parents) if (!next.has(parent)) next.set(parent, FOLDER);
    next.set(name, entry);
  }
  return next;
}

/** The paths at which two trees differ in what consensus covers. */
export function differingPaths(a: Tree, b: Tree): string[] {
  const paths: string[] = [];
  if (a === b) return paths;
  for (const [name, entry] of a) if (!isSameEntry(entry, b.get(name))) paths.push(name);
  for (const name of b.keys()) if (!a.has(name)) paths.push(name);
  return paths.filter(isAgreed).sort();
}
