import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { decodeText } from '../../core/index.js';
import type { ProjectFiles } from './template.js';

const REAL_NAMES = new Map([
  ['_github', '.github'],
  ['_gitignore', '.gitignore'],
  ['_package.json', 'package.json'],
  ['_tsconfig.json', 'tsconfig.json'],
]);

export async function readFolder(folder: string, prefix = ''): Promise<ProjectFiles> {
  const files: ProjectFiles = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const location = path.join(folder, entry.name);
    const name = prefix + (REAL_NAMES.get(entry.name) ?? entry.name);
    if (entry.isFile()) files[name] = decodeText(await readFile(location), location);
    else if (entry.isDirectory() && !['node_modules', '.git'].includes(entry.name)) {
      Object.assign(files, await readFolder(location, `${name}/`));
    }
  }
  return files;
}
