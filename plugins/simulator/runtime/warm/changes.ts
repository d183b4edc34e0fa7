import { fileEntry, folderEntry, isSameEntry, type Entry, type Tree } from '../tree.js';

/** A path that is gone, a folder with its mode, or a file with its content in base64 too. */
export type Change = [name: string, mode?: number, base64?: string];

const toChange = (name: string, { mode, content }: Entry): Change =>
  content ? [name, mode, content.toString('base64')] : [name, mode];

export function changesBetween(from: Tree, to: Tree): Change[] {
  const changes: Change[] = [];
  if (from === to) return changes;
  for (const [name, entry] of to) {
    if (!isSameEntry(entry, from.get(name))) changes.push(toChange(name, entry));
  }
  for (const name of from.keys()) if (!to.has(name)) changes.push([name]);
  return changes;
}

/** The same tree, if the changes change nothing. */
export function withChanges(tree: Tree, changes: readonly Change[]): Tree {
  let next: Map<string, Entry> | undefined;
  for (const [name, mode, base64] of changes) {
    const content = base64 === undefined ? undefined : Buffer.from(base64, 'base64');
    const entry =
      mode === undefined ? undefined : content ? fileEntry(content, mode) : folderEntry(mode);
    if (isSameEntry(entry, tree.get(name))) continue;
    next ??= new Map(tree);
    if (entry) next.set(name, entry);
    else next.delete(name);
  }
  return next ?? tree;
}
