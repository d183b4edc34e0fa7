import { posix } from 'node:path';
import { leavesFolder } from '../../../core/index.js';

export const CONTRACT_LIBRARY = 'hotpocket-nodejs-contract';

const EXTENSIONS = ['.js', '.ts', '.mjs', '.cjs', '.mts', '.cts', '.jsx', '.tsx', '.json'];
const TEST_OR_CLIENT =
  /(^|\/)(tests?|__tests__|__mocks__|([\w.]+-)?clients?)[/.]|\.(test|spec)\.\w+$/i;

export const isCode = (file: string): boolean =>
  /\.[cm]?[jt]sx?$/i.test(file) && !/\.d\.[cm]?ts$/i.test(file);

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);
export const isDependency = (file: string): boolean => /(^|\/)node_modules\//.test(file);
export const isTestOrClient = (file: string): boolean => TEST_OR_CLIENT.test(file);

/** The package, or the copy of it that early projects kept beside their code. */
export const isContractLibrary = (specifier: string): boolean =>
  /(^|\/)(hotpocket-nodejs-contract(\/|$)|hp-contract-lib(\.js)?$)/.test(specifier);

/** True for what ncc, webpack or esbuild wrote. Source may name their helpers, but does not use them. */
export const isBundlerOutput = (text: string): boolean =>
  /\b(__nccwpck_require__|__webpack_require__|__commonJS)(\(|\.\w| ?=[^=])/.test(text);

export const packageNameOf = (specifier: string): string =>
  /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? '';

/** The path of `file` from `folder`. Both are relative to one folder, and may climb out of it. */
export function pathFrom(folder: string, file: string): string {
  const anchor = '/_'.repeat(64);
  return posix.relative(posix.join(anchor, folder), posix.join(anchor, file)) || '.';
}

export const isUnder = (folder: string, file: string): boolean =>
  !leavesFolder(pathFrom(folder, file));

/** The files that a path may stand for, with or without its extension, likeliest first. */
export const spellingsOf = (stem: string): string[] => [
  stem,
  stem.replace(/\.([cm]?)js$/, '.$1ts'),
  ...EXTENSIONS.map((extension) => stem + extension),
  ...EXTENSIONS.map((extension) => posix.join(stem, `index${extension}`)),
];
