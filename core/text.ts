import { KernelError } from './errors.js';

const MARKED: Record<string, string> = { '255,254': 'UTF-16LE', '254,255': 'UTF-16BE' };

/**
 * Decodes UTF-8, or UTF-16 with a byte order mark. `name` is the file's, for the error message.
 * `lossy` is for source code, in which Node too reads a stray byte as U+FFFD.
 */
export function decodeText(bytes: Uint8Array, name: string, { lossy = false } = {}): string {
  const encoding = MARKED[bytes.subarray(0, 2).join()] ?? 'UTF-8';
  const refuse = (problem: string): Error =>
    new KernelError('INVALID_FILE', `${name} is not ${encoding} text: ${problem}.`, {
      hint: 'Save it with the encoding UTF-8.',
    });
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: !lossy }).decode(bytes);
  } catch {
    const [readable = ''] = new TextDecoder(encoding).decode(bytes).split('\uFFFD', 1);
    const line = readable.split('\n').length;
    throw refuse(`line ${line} has bytes of another encoding, such as Windows-1252, or is cut off`);
  }
  if (!text.slice(0, 2).includes('\0')) return text;
  throw refuse('it has NUL bytes, as UTF-32 and UTF-16 without a byte order mark do');
}

/** Cuts text that came from a caller down to a length fit for a message. */
export function clip(text: string, maxLength = 80): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1)}…`;
}

/** A name without its letter case and separators, in which `clusterSize` is `cluster_size`. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Edits from one word to another, where swapping two neighbours counts as one. */
export function editDistance(from: string, to: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const isSwap = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        (previous[column] ?? Infinity) + 1,
        (current[column - 1] ?? Infinity) + 1,
        (previous[column - 1] ?? Infinity) + (from[row - 1] === to[column - 1] ? 0 : 1),
        isSwap ? (twoBack[column - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[to.length] ?? 0;
}
