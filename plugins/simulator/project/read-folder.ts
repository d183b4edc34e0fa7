import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { KernelError } from '../../../core/index.js';
import { MAX_FILES, MAX_FOLDER_BYTES } from '../limits.js';
import type { Files, ProjectFile } from './project.js';

export function checkSize(count: number, bytes: number): void {
  if (count <= MAX_FILES && bytes <= MAX_FOLDER_BYTES) return;
  const limit = `${MAX_FILES} files or ${MAX_FOLDER_BYTES / 2 ** 20} MiB`;
  throw new KernelError('INPUT_TOO_LARGE', `The contract has more than ${limit}.`, {
    hint: 'Point at the folder of the contract alone, or at its bundle.',
  });
}

/** The files under `root`, but for those whose relative path `isLeftOut` accepts. */
export function readFolder(root: string, isLeftOut: (name: string) => boolean): Files {
  const files = new Map<string, ProjectFile>();
  let bytes = 0;
  const visit = (folder: string, ancestors: string[]): void => {
    const real = realpathSync(path.join(root, folder));
    if (ancestors.includes(real)) return;
    for (const child of readdirSync(real)) {
      const name = path.posix.join(folder, child);
      if (isLeftOut(name)) continue;
      const stats = statSync(path.join(real, child), { throwIfNoEntry: false });
      if (stats?.isDirectory()) visit(name, [...ancestors, real]);
      if (!stats?.isFile()) continue;
      checkSize(files.size + 1, (bytes += stats.size));
      const isExecutable = (stats.mode & 0o100) !== 0;
      files.set(name, { content: readFileSync(path.join(real, child)), isExecutable });
    }
  };
  visit('', []);
  return files;
}
