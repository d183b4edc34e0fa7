import fs from 'node:fs';
import { readIfThere } from '../storage/disk.js';

/** The files under a folder of the state, in order. */
export function listFiles(folder: string, isSkipped: (name: string) => boolean): string[] {
  return fs
    .readdirSync(folder)
    .sort()
    .flatMap((item) => {
      const name = folder === '.' ? item : `${folder}/${item}`;
      if (isSkipped(name)) return [];
      return isFolder(name) ? listFiles(name, isSkipped) : [name];
    });
}

export function isFolder(name: string): boolean {
  return fs.existsSync(name) && fs.statSync(name).isDirectory();
}

export function remove(name: string): void {
  fs.rmSync(name, { recursive: true, force: true });
}

/** Notes a folder's files and some others. Gives a function that puts them back as they are now. */
export function seal(folder: string, others: string[]): () => void {
  const names = [...fs.readdirSync(folder).map((item) => `${folder}/${item}`), ...others];
  const sealed = new Map(names.map((name) => [name, readIfThere(name)]));
  return () => {
    if (!isFolder(folder)) {
      remove(folder);
      fs.mkdirSync(folder);
    }
    const present = fs.readdirSync(folder).map((item) => `${folder}/${item}`);
    for (const name of new Set([...present, ...names])) {
      const before = sealed.get(name);
      const isKept = before
        ? !isFolder(name) && readIfThere(name)?.equals(before)
        : !fs.existsSync(name);
      if (isKept) continue;
      console.error(`The contract wrote ${name}, which only an upgrade may. That was undone.`);
      remove(name);
      if (before) fs.writeFileSync(name, before);
    }
  };
}
