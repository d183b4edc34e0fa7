import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { KernelError } from './errors.js';

function findRoot(folder: string): string {
  const parent = path.dirname(folder);
  return existsSync(path.join(folder, 'package.json')) || parent === folder
    ? folder
    : findRoot(parent);
}

const ROOT = findRoot(path.dirname(fileURLToPath(import.meta.url)));

/** The path of a file shipped in this package. The same from source and from the bundle. */
export function packagePath(...segments: string[]): string {
  return path.join(ROOT, ...segments);
}

const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as {
  name: string;
  version: string;
  optionalDependencies?: Record<string, string>;
};

export const PACKAGE_NAME: string = manifest.name;
export const VERSION: string = manifest.version;

/** Runs a dynamic import, and turns a package that is not installed into advice. */
export async function importOptional<T>(load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    const notFound = /Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)/;
    const name = notFound.exec(String(error))?.[1];
    if (name === undefined) throw error;
    const range = manifest.optionalDependencies?.[name];
    throw new KernelError('PACKAGE_MISSING', `The package "${name}" is not installed.`, {
      hint: range
        ? `Run: npm install "${name}@${range}", or reinstall without --omit=optional.`
        : `Run: npm install "${name}", in the folder of the plugin that imports it.`,
      cause: error,
    });
  }
}
