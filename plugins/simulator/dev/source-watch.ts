import { statSync } from 'node:fs';
import path from 'node:path';
import type { Folder } from '../../../core/index.js';
import { isDependency } from '../../hotpocket/index.js';

const ABSENT = 'absent';

function stampOf(location: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(location);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return ABSENT;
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

  constructor(private readonly source: Folder) {
    const noting =
      <Result>(look: (file: string) => Result) =>
      (file: string): Result => {
        if (source.location && !isDependency(file)) this.note(path.resolve(source.location, file));
        return look.call(source, file);
      };
    this.folder = {
      location: source.location,
      stat: noting(source.stat),
      read: noting(source.read),
      list: (under, listing) => source.list(under, listing),
      onDisk: () => source.onDisk(),
    };
  }

  /** One for the next reading. */
  anew(): SourceWatch {
    return new SourceWatch(this.source);
  }

  /** After a reading that failed, the mend may be a file that it never asked for. */
  watchFoldersToo(): void {
    const present = [...this.stamps].filter(([, stamp]) => stamp !== ABSENT);
    for (const [location] of present) this.note(path.dirname(location));
  }

  hasChanged(): boolean {
    return [...this.stamps].some(([location, stamp]) => stampOf(location) !== stamp);
  }

  private note(location: string): void {
    if (!this.stamps.has(location)) this.stamps.set(location, stampOf(location));
  }
}
