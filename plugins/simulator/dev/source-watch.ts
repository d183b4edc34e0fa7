import { statSync } from 'node:fs';
import path from 'node:path';
import type { Folder } from '../../../core/index.js';
import { isDependency } from '../../hotpocket/index.js';

function stampOf(location: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(location);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'absent';
  }
}

/**
 * Knows the files that one reading of a project looked at or for. Asking after these few is cheaper
 * than watching the folder, and is not fooled by an editor that saves by renaming.
 */
export class SourceWatch {
  /** Read the project through this. */
  readonly folder: Folder;
  private readonly stamps = new Map<string, string>();

  constructor(folder: Folder) {
    const noting =
      <Result>(look: (file: string) => Result) =>
      (file: string): Result => {
        if (folder.location && !isDependency(file)) this.note(path.resolve(folder.location, file));
        return look.call(folder, file);
      };
    this.folder = {
      location: folder.location,
      stat: noting(folder.stat),
      read: noting(folder.read),
      list: (under, listing) => folder.list(under, listing),
      onDisk: () => folder.onDisk(),
    };
  }

  /** After a reading that failed, the mend may be a file that it never asked for. */
  watchFoldersToo(): void {
    for (const location of [...this.stamps.keys()]) this.note(path.dirname(location));
  }

  hasChanged(): boolean {
    return [...this.stamps].some(([location, stamp]) => stampOf(location) !== stamp);
  }

  private note(location: string): void {
    if (!this.stamps.has(location)) this.stamps.set(location, stampOf(location));
  }
}
