import { symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { packagePath } from '../../../core/index.js';
import { tempFolder } from '../../../test/cli.js';

/** Writes a project that borrows this package's node_modules, and gives its folder. */
export function writeInstalled(files) {
  const folder = tempFolder(files);
  symlinkSync(packagePath('node_modules'), path.join(folder, 'node_modules'), 'junction');
  return folder;
}

/** A `require` at the root of a project made of `files`. */
export const requireIn = (files) => createRequire(path.join(tempFolder(files), 'index.js'));

/** The same, for a project that needs packages. */
export const requireInstalled = (files) =>
  createRequire(path.join(writeInstalled(files), 'index.js'));
