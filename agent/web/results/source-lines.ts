import type { Json } from '../../protocol.js';
import type { Files } from './result.js';

export type LinesOf = (file: string | undefined) => readonly string[];

const plainPath = (path: string): string => path.replaceAll('\\', '/').replace(/^\.?\//, '');

/** Finds the lines of a file among the `source` or `files` that a tool was given. */
export function sourceLines({ source, files }: Json): LinesOf {
  const texts = new Map(
    Object.entries((files ?? {}) as Files).map(([path, text]) => [plainPath(path), text]),
  );
  const split = new Map<string | undefined, string[]>();
  return (file) => {
    const text = texts.get(plainPath(file ?? '')) ?? source;
    if (typeof text !== 'string') return [];
    const lines = split.get(file) ?? text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
    split.set(file, lines);
    return lines;
  };
}
