function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // With no byte order mark, UTF-16 shows as a NUL beside the first ASCII character.
  if (bytes.length % 2 !== 0) return undefined;
  if (first && second === 0) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : undefined;
}

/** Decodes a text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(utf16Order(bytes) ?? 'utf-8').decode(bytes);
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
