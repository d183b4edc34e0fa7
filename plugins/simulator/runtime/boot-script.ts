import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { packagePath } from '../../../core/index.js';

const asset = (...names: string[]): string =>
  packagePath('plugins', 'simulator', 'assets', ...names);

export const readAsset = (...names: string[]): string => readFileSync(asset(...names), 'utf8');

/** Writes assets/loader.js and what it loads into a folder. Gives the file to start. */
export function writeBootScript(folder: string): string {
  const modules = readdirSync(asset('node')).map(
    (name) => `'./${name}': (function (module, require) {\n${readAsset('node', name)}})`,
  );
  const source = `'use strict';\n({${modules.join(',\n')}})`;
  const files = {
    'simulator.js': source,
    'simulator.js.cache': new Script(source).createCachedData(),
    'boot.cjs': readAsset('loader.js'),
  };
  for (const [name, content] of Object.entries(files))
    writeFileSync(path.join(folder, name), content);
  return path.join(folder, 'boot.cjs');
}
