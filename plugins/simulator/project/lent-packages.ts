import { createRequire } from 'node:module';
import path from 'node:path';
import type { Project } from '../../hotpocket/index.js';

/** The sqlite template runs straight after `new`, on this package's own copy of its engine. */
export function lentPackages({ modules }: Project): string[] {
  const imports = [...modules.values()].flatMap((module) => module.imports);
  if (!imports.some(({ specifier }) => /^sql\.js(\/|$)/.test(specifier))) return [];
  const main = createRequire(import.meta.url).resolve('sql.js');
  return [path.dirname(path.dirname(main))];
}
