import {
  lstatSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { isToolError, KernelError, messageOf } from '../errors.js';

/** The first of a path and its parents that exists, if only as a link that leads nowhere. */
export function nearestExisting(location: string): string {
  try {
    lstatSync(location);
    return location;
  } catch {
    const parent = path.dirname(location);
    return parent === location ? location : nearestExisting(parent);
  }
}

function obstacleTo(location: string, overwrite: boolean): string | undefined {
  const existing = nearestExisting(location);
  const stats = statSync(existing, { throwIfNoEntry: false });
  const isFine = existing === location ? overwrite && stats?.isFile() : stats?.isDirectory();
  return isFine ? undefined : existing;
}

/** Writes every file, or none. */
export function writeFiles(files: ReadonlyMap<string, string>, overwrite: boolean): void {
  const created: string[] = [];
  const staged = new Map<string, string>();
  let current = '';
  try {
    const [first, ...more] = new Set(
      [...files.keys()].flatMap((file) => obstacleTo((current = file), overwrite) ?? []),
    );
    if (first !== undefined) {
      const others = more.length > 0 ? `, and so do ${more.length} more` : '';
      throw new KernelError(
        'FILE_EXISTS',
        `${first} exists already${others}. Nothing was written.`,
        {
          hint: 'Choose a new or an empty folder.',
        },
      );
    }
    // What can fail, such as a full disk, fails before any file has its name.
    for (const [location, text] of files) {
      current = location;
      const earlier = statSync(location, { throwIfNoEntry: false });
      const target = earlier ? realpathSync(location) : location;
      const folder = mkdirSync(path.dirname(target), { recursive: true });
      const temporary = path.join(path.dirname(target), `.${crypto.randomUUID()}.tmp`);
      created.push(folder ?? temporary);
      writeFileSync(temporary, text, { flag: 'wx', mode: earlier?.mode });
      staged.set(temporary, target);
    }
    for (const [temporary, target] of staged) renameSync(temporary, (current = target));
  } catch (cause) {
    for (const each of created) rmSync(each, { recursive: true, force: true });
    if (isToolError(cause)) throw cause;
    throw new KernelError('FILE_UNWRITABLE', `Could not write ${current}: ${messageOf(cause)}`, {
      hint: 'Nothing was changed. Free some space, or choose a folder that you may write to.',
      cause,
    });
  }
}
