import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { importOptional, packagePath } from '../../../core/index.js';

const PACKAGE = '@openzeppelin/contracts';
// Remix writes a version after the name. The path has no dots but the extension's, so it cannot
// climb out of the package.
const LIBRARY_FILE = /^@openzeppelin\/contracts(?:@5(?:\.\d+){0,2})?\/((?:[\w-]+\/)*[\w-]+\.sol)$/;

export type ReadImport = (name: string) => { contents: string } | { error: string };

/** Tutorials still give the paths of version 4. */
function whereItMoved(root: string, file: string): string {
  const moved = readdirSync(root, { recursive: true, encoding: 'utf8' }).find(
    (other) => path.basename(other) === path.basename(file),
  );
  return moved ? `; import ${PACKAGE}/${moved.replaceAll(path.sep, '/')}` : '';
}

/** Serves OpenZeppelin's files, and no other file of this machine. */
export async function createImportReader(source: string): Promise<ReadImport> {
  const resolve = async (): Promise<string> =>
    createRequire(packagePath('package.json')).resolve(`${PACKAGE}/package.json`);
  const root = source.includes(PACKAGE) ? path.dirname(await importOptional(resolve)) : undefined;
  return (name) => {
    const file = LIBRARY_FILE.exec(name)?.[1];
    if (!root || !file)
      return {
        error: `only ${PACKAGE}/... (version 5) can be imported; paste other files into the source`,
      };
    try {
      return { contents: readFileSync(path.join(root, file), 'utf8') };
    } catch {
      return { error: `OpenZeppelin Contracts 5 has no such file${whereItMoved(root, file)}` };
    }
  };
}
