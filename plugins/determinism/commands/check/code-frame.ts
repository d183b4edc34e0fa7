const CONTEXT_LINES = 1;
const MAX_WIDTH = 110;
const TAB = '  ';

export interface FrameLine {
  gutter: string;
  text: string;
  kind: 'context' | 'found' | 'pointer';
}

/** The lines around a position, with a pointer under it. A long line is cut around the column. */
export function codeFrame(lines: readonly string[], line: number, column: number): FrameLine[] {
  const found = lines[line - 1];
  if (found === undefined) return [];
  const offset = found.slice(0, Math.max(0, column - 1)).replaceAll('\t', TAB).length;
  const from = offset < MAX_WIDTH - 20 ? 0 : offset - MAX_WIDTH / 2;
  const visible = (text: string): string => {
    const spread = text.replaceAll('\t', TAB).trimEnd();
    const part = spread.slice(from, from + MAX_WIDTH);
    const start = from > 0 && part ? `…${part.slice(1)}` : part;
    return spread.length > from + MAX_WIDTH ? `${start}…` : start;
  };

  const last = Math.min(lines.length, line + CONTEXT_LINES);
  const gutterOf = (mark: string, label: number | ''): string =>
    `${mark} ${String(label).padStart(String(last).length)} |`;
  const frame: FrameLine[] = [];
  for (let number = Math.max(1, line - CONTEXT_LINES); number <= last; number++) {
    const text = visible(lines[number - 1] ?? '');
    if (number !== line) {
      if (text) frame.push({ gutter: gutterOf(' ', number), text, kind: 'context' });
      continue;
    }
    frame.push(
      { gutter: gutterOf('>', number), text, kind: 'found' },
      { gutter: gutterOf(' ', ''), text: `${' '.repeat(offset - from)}^`, kind: 'pointer' },
    );
  }
  return frame;
}
