import { isCode } from '../../plugins/determinism/project/resolver.js';
import { MAX_BYTES, MAX_FILES } from '../../plugins/determinism/schemas.js';
import { relativePath, statOf } from './disk.js';
import type { Target } from './find-contracts.js';
import type { Workspace } from './workspace.js';

/** A loose file may lie in any folder, such as a home, so its SQL is sought only close by. */
const LOOSE_FILE_DEPTH = 2;

const isSql = (file: string): boolean => /\.sql$/i.test(file);
const isJson = (file: string): boolean => /(?<!-lock)\.json$/i.test(file);
const sizeOf = (file: string): number => statOf(file)?.size ?? 0;

/**
 * The `files` to give the checkers. What the entry imports and the SQL always go. The rest of the
 * project fills the room that is left, since an alias or a computed name may reach it.
 */
export function sourceFilesOf(target: Target, workspace: Workspace): Record<string, string> {
  const { root, entry, scope } = target;
  const isLoose = scope !== 'project' && !workspace.manifestOf(root).exists;
  const nearby = (): string[] => workspace.filesUnder(root, isLoose ? LOOSE_FILE_DEPTH : undefined);
  const chosen = workspace.reachedFrom(entry ? [entry] : nearby().filter(isCode));
  const namesSql = [...chosen].some((file) => /sql/i.test(workspace.textOf(file)));
  const others = isLoose && !namesSql ? [] : nearby();
  for (const file of others.filter(isSql)) chosen.add(file);

  const bytesOf = (file: string): number => Buffer.byteLength(workspace.textOf(file));
  let room = [...chosen].reduce((left, file) => left - bytesOf(file), MAX_BYTES);
  for (const file of isLoose ? [] : [...others.filter(isCode), ...others.filter(isJson)]) {
    if (chosen.size >= MAX_FILES) break;
    if (chosen.has(file) || sizeOf(file) > room || bytesOf(file) > room) continue;
    chosen.add(file);
    room -= bytesOf(file);
  }
  return Object.fromEntries(
    [...chosen].map((file) => [relativePath(root, file), workspace.textOf(file)]),
  );
}
