import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../../core/index.js';

const asset = (...names: string[]): string =>
  packagePath('plugins', 'simulator', 'assets', ...names);

export const readAsset = (...names: string[]): string => readFileSync(asset(...names), 'utf8');

/** The modules of assets/node as one script: a process starts sooner without their lookups. */
export function joinBootScript(): string {
  const modules = readdirSync(asset('node')).map(
    (name) => `'./${name}': (function (module, require) {\n${readAsset('node', name)}})`,
  );
  return `'use strict';\nconst MODULES = {${modules.join(',\n')}};\n${readAsset('loader.js')}`;
}
