import type { Json } from '../../protocol.js';
import type { Files } from './result.js';

export type LinesOf = (file: string | undefined) => readonly string[];

const plainPath = (path: string): string => path.replaceAll('\\', '/').replace(/^\.?\//, '');

/** Finds a file among the `source` or `files` that a tool was given. */
export function sourceText({ source, files }: Json, file: string | undefined): string | undefined {
  const found = Object.entries((files ?? {}) as Files).find(
    ([path]) => plainPath(path) === plainPath(file ?? ''),
  );
  return found?.[1] ?? (typeof source === 'string' ? source : undefined);
}

export function sourceLines(args: Json): LinesOf {
  const split = new Map<string | undefined, string[]>();
  return (file) => {
    const lines =
      split.get(file) ??
      sourceText(args, file)
        ?.replace(/^\ufeff/, '')
        .split(/\r\n?|\n/) ??
      [];
    split.set(file, lines);
    return lines;
  };
}
