import path from 'node:path';
import {
  invalidPath,
  KernelError,
  leavesFolder,
  plainPath,
  type Folder,
} from '../../../core/index.js';
import { OVERRIDE_FILE } from '../../hotpocket/index.js';

const MAX_FILES = 2000;
const MAX_BYTES = 32 * 1024 * 1024;
// Of a package that is shipped, it is enough to know that it is there.
const NOT_READ =
  /(^|\/)(node_modules\/(@[^/]+\/)?[^@/][^/]*\/(?!(package\.json|index\.js)$)|\.git\/(?!config$))/;

/** What would be uploaded, and the files that say how. */
export interface Upload {
  /** For the bytes of a file, and for those that `files` leaves out. */
  folder: Folder;
  /** Text by path. A byte order mark is kept, and a binary file is empty. */
  files: Map<string, string>;
  /** The folder of the contract's package.json. */
  root: string;
  /** The folder that is uploaded and becomes the first state; "." for the whole project. */
  stateDir: string;
}

function textWithMark(file: string, bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // Bundled libraries hold NULs in their strings.
  return text.includes('\0') && !isScript(file) ? '' : text;
}

export function readUpload(folder: Folder, root: string, givenStateDir?: string): Upload {
  const stateDir =
    givenStateDir === undefined ? path.posix.join(root, 'dist') : plainPath(givenStateDir);
  if (givenStateDir !== undefined && leavesFolder(stateDir))
    throw invalidPath(givenStateDir, 'is not inside the project');
  const beside = ['package.json', OVERRIDE_FILE].map((name) => path.posix.join(root, name));
  const listed = folder.list(folder.location ? stateDir : '.', { everything: true });
  const names = [...new Set([...beside, ...listed])].filter(
    (file) => !NOT_READ.test(file) && folder.stat(file),
  );
  const bytes = names.reduce((sum, file) => sum + (folder.stat(file)?.size ?? 0), 0);
  if (names.length > MAX_FILES || bytes > MAX_BYTES) {
    const message = `There are ${names.length} files and ${bytes} bytes to check; the limits are ${MAX_FILES} and ${MAX_BYTES}.`;
    throw new KernelError('INPUT_TOO_LARGE', message, {
      hint: `Keep only what the contract needs in ${stateDir}.`,
    });
  }
  const files = new Map(
    names.map((file) => [file, textWithMark(file, folder.read(file) ?? Buffer.of())]),
  );
  return { folder, files, root, stateDir };
}

export const inState = ({ stateDir }: Upload, file: string): string =>
  path.posix.join(stateDir, file);

export const isInState = ({ stateDir }: Upload, file: string): boolean =>
  stateDir === '.' ? !file.startsWith('../') : file.startsWith(`${stateDir}/`);

export const stateFiles = (project: Upload): string[] =>
  [...project.files.keys()].filter((file) => isInState(project, file));

export const isScript = (file: string): boolean => /\.[cm]?js$/i.test(file);

export const textOf = ({ files }: Upload, file: string): string | undefined =>
  files.get(file)?.replace(/^\uFEFF/, '');

/** The file that Node would load for a path in the state folder. */
export function resolveScript(project: Upload, file: string): string | undefined {
  const main = manifestOf(project, file).main;
  const bases = typeof main === 'string' ? [file, path.posix.join(file, main)] : [file];
  return bases
    .flatMap((base) =>
      ['', '.js', '.json', '.node', '/index.js'].map((end) => plainPath(base + end)),
    )
    .find((candidate) => project.files.has(candidate) && isInState(project, candidate));
}

/** The fields of a folder's package.json; none if it is missing or unreadable. */
export function manifestOf(project: Upload, folder: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(textOf(project, path.posix.join(folder, 'package.json')) ?? '{}') };
  } catch {
    return {};
  }
}
