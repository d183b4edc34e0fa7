import { packagePath } from '../../core/index.js';
import { RUNTIME_FOLDER } from '../hotpocket/index.js';
import { readFolder } from './read-folder.js';
import type { ProjectFiles } from './template.js';

const MONEY_PARTS = /^(money|xahau)\b/;

/** The runtime's files, under the names that they have in a project. */
export async function runtimePackage({
  holdsMoney,
  typescript,
}: {
  holdsMoney: boolean;
  typescript: boolean;
}): Promise<ProjectFiles> {
  const files = Object.entries(await readFolder(packagePath('dist', 'runtime')));
  const isNeeded = (file: string): boolean =>
    (holdsMoney || !MONEY_PARTS.test(file)) && (typescript || !file.endsWith('.d.ts'));
  return Object.fromEntries(
    files.flatMap(([file, text]) => (isNeeded(file) ? [[`${RUNTIME_FOLDER}/${file}`, text]] : [])),
  );
}
