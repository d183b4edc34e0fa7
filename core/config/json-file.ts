import { readFileSync } from 'node:fs';
import { KernelError, messageOf } from '../errors.js';
import { decodeText } from '../text.js';

/** Says where JSON breaks without quoting it, as V8's own message would: it may hold a secret. */
export function describeJsonError(error: unknown, text: string): string {
  const message = messageOf(error);
  const [, problem, position] = /^([^"]*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (position === undefined)
    return (
      /^Unexpected (?:end|token '.')/s.exec(message)?.[0].replace(/end$/, 'end of the text') ??
      'Unexpected text'
    );
  const lines = text.slice(0, Number(position)).split('\n');
  return `${problem} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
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
  } catch (error) {
    const problem = describeJsonError(error, text);
    throw new KernelError('INVALID_FILE', `The ${name} is not valid JSON: ${problem}.`, {
      hint: 'JSON takes double quotes, and no comments or trailing commas.',
    });
  }
}
