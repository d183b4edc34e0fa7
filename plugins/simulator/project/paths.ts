import path from 'node:path';
import { clip, KernelError, type ToolError } from '../../../core/index.js';

const MAX_NAME_BYTES = 255;
const MAX_PATH_LENGTH = 512;

function findFault(given: string, clean: string): string | undefined {
  if (/^(?:\/|[a-z]:)/i.test(clean)) return 'is absolute';
  if (clean === '..' || clean.startsWith('../')) return 'leaves its folder';
  if (clean === '.' || clean.endsWith('/')) return 'names no file';
  if (given.includes('\0')) return 'holds a NUL character';
  const hasLongName = clean.split('/').some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
  return hasLongName || clean.length > MAX_PATH_LENGTH ? 'is too long' : undefined;
}

export function invalidPath(given: string, fault: string): ToolError {
  return new KernelError('INVALID_ARGUMENTS', `The path ${JSON.stringify(clip(given))} ${fault}.`, {
    hint: 'Give a relative path that stays inside the folder, such as "src/contract.js".',
  });
}

/** A caller's path in its plain form, with forward slashes. Throws if it could leave its folder. */
export function safePath(given: string): string {
  const clean = path.posix.normalize(given.replaceAll('\\', '/'));
  const fault = findFault(given, clean);
  if (fault) throw invalidPath(given, fault);
  return clean;
}

const CODE = /\.(?:[cm]?[jt]s|sql)$/;
const NOT_THE_CONTRACT =
  /(?:^|\/)(?:node_modules|tests?|__tests__|(?:[\w.]+-)?client)\/|\.(?:test|spec)\./i;

/** Code or SQL that is no package, test or client. */
export const isContractCode = (file: string): boolean =>
  CODE.test(file) && !NOT_THE_CONTRACT.test(file);
