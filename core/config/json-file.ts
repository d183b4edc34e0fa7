import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { JSONVisitor } from 'jsonc-parser';
import { KernelError, messageOf } from '../errors.js';
import { decodeText } from '../text.js';

/** Says where JSON breaks. V8's own message often does not, and may quote a secret. */
export function describeJsonError(text: string): string {
  const { visit, printParseErrorCode } = createRequire(import.meta.url)(
    'jsonc-parser',
  ) as typeof import('jsonc-parser');
  const onError: JSONVisitor['onError'] = (code, _offset, _length, line, column) => {
    const problem = printParseErrorCode(code).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
    throw new Error(`${problem.toLowerCase()} at line ${line + 1}, column ${column + 1}`);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (firstProblem) {
    return messageOf(firstProblem);
  }
  return 'unexpected text';
}

/** Reads a JSON file that a person saved. `label` says what it is, for the error message. */
export function readJsonFile(file: string, label: string): unknown {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const reasons: Record<string, string> = { ENOENT: 'does not exist', EISDIR: 'is a folder' };
    const { code = '' } = error as NodeJS.ErrnoException;
    const reason = reasons[code] ?? `cannot be read (${code})`;
    throw new KernelError('FILE_UNREADABLE', `The ${label} ${file} ${reason}.`, {
      hint: 'Check the path.',
    });
  }
  return parseJsonFile(bytes, `${label} ${file}`);
}

/** `name` is what the error message calls the file. */
export function parseJsonFile(bytes: Uint8Array, name: string): unknown {
  const text = decodeText(bytes, `The ${name}`);
  try {
    return JSON.parse(text);
  } catch {
    const problem = describeJsonError(text);
    throw new KernelError('INVALID_FILE', `The ${name} is not valid JSON: ${problem}.`, {
      hint: 'JSON takes double quotes, and no comments or trailing commas.',
    });
  }
}
