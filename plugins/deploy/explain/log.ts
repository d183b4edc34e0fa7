// A colour code as a terminal gets it, as JSON or a shell escapes it, or pasted without its ESC.
const COLOUR =
  // eslint-disable-next-line no-control-regex
  /(?:\x1b|\\u001b|\\x1b|\\033|\\e|\^\[|[␛←\ufffd])\[[\d;?]{0,24}[a-z]|\[[\d;]{1,24}m(?![a-z]*\])/gi;

export const squeeze = (text: string): string =>
  text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();

/** Lower case with every position kept, which `toLowerCase` does not promise. */
export const foldCase = (text: string): string => text.replace(/[A-Z]+/g, (s) => s.toLowerCase());

/** For a message inside a JSON string. In a Windows path, \n is no escape. */
const unescape = (line: string): string =>
  /\b[a-z]:\\[^\\]/i.test(line) ? line : line.replace(/\\[nrt]/g, ' ').replace(/\\(["'/])/g, '$1');

const clean = (line: string): string => squeeze(unescape(line.replace(COLOUR, '')));

/** A pasted log as one line of text, so that a message which wraps or nests still matches. */
export class Log {
  readonly lines: readonly string[];
  readonly text: string;
  readonly folded: string;
  private readonly starts: number[] = [];

  constructor(pasted: string) {
    this.lines = pasted.split(/\r\n|[\r\n]/).map(clean);
    let length = 0;
    for (const line of this.lines) {
      this.starts.push(length);
      if (line !== '') length += line.length + 1;
    }
    this.text = this.lines.filter(Boolean).join(' ');
    this.folded = foldCase(this.text);
  }

  /** From 0. */
  lineAt(offset: number): number {
    return this.starts.findLastIndex((start) => start <= offset);
  }

  spanOf(line: number): { start: number; end: number } {
    const start = this.starts[line] ?? 0;
    return { start, end: start + (this.lines[line]?.length ?? 0) };
  }
}
