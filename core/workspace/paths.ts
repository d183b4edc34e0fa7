import path from 'node:path';
import type { ToolError } from '../errors.js';
import { KernelError } from '../errors.js';
import { clip } from '../text.js';

const MAX_NAME_BYTES = 255;
const MAX_PATH_LENGTH = 512;

/** A path as a caller may write it, in its plain form: forward slashes, and none at the end. */
export const plainPath = (given: string): string =>
  path.posix.normalize(given.replaceAll('\\', '/')).replace(/(.)\/$/, '$1');

/** The plain path from `folder` to `file`. Both are paths of this system. */
export const relativePath = (folder: string, file: string): string =>
  plainPath(path.relative(folder, file));

/** True if a plain path is absolute, or climbs out of the folder that it starts from. */
export const leavesFolder = (file: string): boolean => /^(\/|[a-z]:|\.\.(\/|$))/i.test(file);

export function invalidPath(given: string, fault: string): ToolError {
  return new KernelError('INVALID_ARGUMENTS', `The path ${JSON.stringify(clip(given))} ${fault}.`, {
    hint: 'Give a relative path that stays inside the folder, such as "src/contract.js".',
  });
}

function faultOf(given: string, plain: string): string | undefined {
  if (leavesFolder(plain)) return plain.startsWith('..') ? 'leaves its folder' : 'is absolute';
  if (plain === '.' || /[\\/]$/.test(given)) return 'names no file';
  if (given.includes('\0')) return 'holds a NUL character';
  const hasLongName = plain.split('/').some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
  return hasLongName || plain.length > MAX_PATH_LENGTH ? 'is too long' : undefined;
}

/** The plain form of a file's path. Throws if it could leave its folder. */
export function safePath(given: string): string {
  const plain = plainPath(given);
  const fault = faultOf(given, plain);
  if (fault) throw invalidPath(given, fault);
  return plain;
}
