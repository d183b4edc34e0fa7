import path from 'node:path';
import { clip, KernelError } from '../../../core/index.js';

const MAX_FILES = 2000;
const MAX_CHARACTERS = 32 * 1024 * 1024;

/** Plain data, since it crosses to a worker. */
export interface Project {
  /** By normalised path. A byte order mark is kept. */
  files: Map<string, string>;
  /** The folder that is uploaded and becomes the first state; "." for the whole project. */
  stateDir: string;
}

export const normalise = (file: string): string =>
  path.posix.normalize(file.replaceAll('\\', '/')).replace(/(.)\/$/, '$1');

export function readProject(files: Record<string, string>, stateDir: string): Project {
  const entries = Object.entries(files);
  const characters = entries.reduce((sum, [, text]) => sum + text.length, 0);
  if (entries.length > MAX_FILES || characters > MAX_CHARACTERS) {
    const message = `The project has ${entries.length} files and ${characters} characters; the limits are ${MAX_FILES} and ${MAX_CHARACTERS}.`;
    throw new KernelError('INPUT_TOO_LARGE', message, {
      hint: 'Leave out node_modules, and give a binary file as empty text.',
    });
  }
  const project = {
    files: new Map(entries.map(([file, text]) => [normalise(file), text])),
    stateDir: normalise(stateDir),
  };
  const outside = [project.stateDir, ...project.files.keys()].find((file) =>
    /^(\/|\.\.(\/|$)|[a-z]:\/)/i.test(file),
  );
  if (outside === undefined) return project;
  throw new KernelError('INVALID_ARGUMENTS', `"${clip(outside)}" is not inside the project.`, {
    hint: 'Give paths relative to the project\'s root, such as "dist/index.js".',
  });
}

export const inState = ({ stateDir }: Project, file: string): string =>
  path.posix.join(stateDir, file);

export const isInState = ({ stateDir }: Project, file: string): boolean =>
  stateDir === '.' ? !file.startsWith('../') : file.startsWith(`${stateDir}/`);

export const stateFiles = (project: Project): string[] =>
  [...project.files.keys()].filter((file) => isInState(project, file));

export const isScript = (file: string): boolean => /\.[cm]?js$/i.test(file);
export const isDependency = (file: string): boolean => /(^|\/)node_modules\//.test(file);

export const textOf = ({ files }: Project, file: string): string | undefined =>
  files.get(file)?.replace(/^\uFEFF/, '');

/** The file that Node would load for a path in the state folder. */
export function resolveScript(project: Project, file: string): string | undefined {
  const main = manifestOf(project, file).main;
  const bases = typeof main === 'string' ? [file, path.posix.join(file, main)] : [file];
  return bases
    .flatMap((base) =>
      ['', '.js', '.json', '.node', '/index.js'].map((end) => normalise(base + end)),
    )
    .find((candidate) => project.files.has(candidate) && isInState(project, candidate));
}

/** The fields of a folder's package.json; none if it is missing or unreadable. */
export function manifestOf(project: Project, folder: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(textOf(project, path.posix.join(folder, 'package.json')) ?? '{}') };
  } catch {
    return {};
  }
}

/** True for what ncc, webpack or esbuild wrote. */
export const isBundlerOutput = (text: string): boolean =>
  /__nccwpck_require__|__webpack_require__|__commonJS\b/.test(text);
