import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { packagePath } from '../../../core/index.js';

const asset = (...names: string[]): string =>
  packagePath('plugins', 'simulator', 'assets', ...names);

export const readAsset = (...names: string[]): string => readFileSync(asset(...names), 'utf8');

const compiled = new Map<string, { source: string; cache: Buffer }>();

function compile(kind: string): { source: string; cache: Buffer } {
  const modules = ['node', kind].flatMap((part) =>
    readdirSync(asset(part)).map(
      (name) => `'./${name}': (function (module, require) {\n${readAsset(part, name)}})`,
    ),
  );
  const source = `'use strict';\n({${modules.join(',\n')}})`;
  return { source, cache: new Script(source).createCachedData() };
}

/**
 * Writes assets/loader.js into a folder, with the modules of assets/node and of assets/<kind>,
 * whose main.js it runs. They are known by file name alone. Gives the file to start.
 */
export function writeBootScript(folder: string, kind: string): string {
  const { source, cache } = compiled.get(kind) ?? compile(kind);
  compiled.set(kind, { source, cache });
  const stem = path.join(folder, kind);
  writeFileSync(`${stem}.js`, source);
  writeFileSync(`${stem}.js.cache`, cache);
  writeFileSync(`${stem}.cjs`, readAsset('loader.js'));
  return `${stem}.cjs`;
}
