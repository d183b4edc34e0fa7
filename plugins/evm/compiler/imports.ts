import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { importOptional, packagePath } from '../../../core/index.js';

const PACKAGE = '@openzeppelin/contracts';
// No dots but the extension's, so a path cannot climb out of the package.
const LIBRARY_FILE = /^@openzeppelin\/contracts\/((?:[\w-]+\/)*[\w-]+\.sol)$/;

export type ReadImport = (name: string) => { contents: string } | { error: string };

/** Serves OpenZeppelin's files, and no other file of this machine. */
export async function createImportReader(source: string): Promise<ReadImport> {
  const resolve = async (): Promise<string> =>
    createRequire(packagePath('package.json')).resolve(`${PACKAGE}/package.json`);
  const root = source.includes(PACKAGE) ? path.dirname(await importOptional(resolve)) : undefined;
  return (name) => {
    const file = LIBRARY_FILE.exec(name)?.[1];
    if (!root || !file)
      return { error: `only ${PACKAGE}/... can be imported; paste other files into the source` };
    try {
      return { contents: readFileSync(path.join(root, file), 'utf8') };
    } catch {
      return { error: 'OpenZeppelin Contracts 5 has no such file' };
    }
  };
}
