import { createRequire } from 'node:module';
import { packagePath } from '../core/index.js';

type Libraries = typeof import('./libraries.js');

let loaded: Libraries | undefined;

/** Start-up must not pay for these and a log line cannot wait for an import, so they are required. */
export const libraries = (): Libraries =>
  (loaded ??= createRequire(import.meta.url)(
    packagePath('dist', 'secret-libraries.cjs'),
  ) as Libraries);
