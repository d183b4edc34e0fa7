import module from 'node:module';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../package.js';

let isLent = false;

/** Lets a plugin that has no copy of this package, such as a lone file, import the running one. */
export function lendPackage(): void {
  if (isLent) return;
  isLent = true;
  module.register(pathToFileURL(packagePath('dist', 'resolve-hook.js')));
}
