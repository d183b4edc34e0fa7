export interface Position {
  line: number;
  /** From 0. */
  column: number;
  index: number;
}

export interface SyntaxFault extends Position {
  message: string;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const TEXT_OR_BRACKET =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|[()[\]{}]/g;
const NAME_CHAIN = /(?<![\w$.])(?:new\s+)?[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*(\(\s*\)|\()?/g;

function missingClosers(text: string): string {
  const expected: string[] = [];
  for (const [token] of text.matchAll(TEXT_OR_BRACKET)) {
    const closer = CLOSERS[token];
    if (closer) expected.push(closer);
    else if (token === expected.at(-1)) expected.pop();
  }
  return expected.reverse().join('');
}

/** Blanks a line. One that opens a block keeps its brace, so the block's end still matches. */
function blank(line: string): string {
  const opensBlock = /\w.*\{\s*$/.test(line.slice(-200)) && !line.trimStart().startsWith('}');
  return (opensBlock ? '{' : '').padEnd(line.length);
}

/** One step towards text that parses. Everything that stays keeps its position. */
export function repair(text: string, fault: SyntaxFault): string {
  const isAtEnd = text.slice(fault.index).trim() === '';
  const closers = isAtEnd ? missingClosers(text) : '';
  if (closers) return `${text}\n${closers}`;

  const lines = text.split('\n');
  const before = lines.slice(0, fault.line - 1).findLastIndex((line) => line.trim() !== '');
  const startsLine = lines[fault.line - 1]?.slice(0, fault.column).trim() === '';
  // An unfinished line is only noticed at the first token of the next.
  const isUnfinished =
    startsLine &&
    (isAtEnd || /[=+\-*/.&|?]\s*$/.test(lines[before] ?? '') || leavesCallOpen(lines[before]));
  const index = isUnfinished && before >= 0 ? before : fault.line - 1;
  return lines.with(Math.min(index, lines.length - 1), blank(lines[index] ?? '')).join('\n');
}

function leavesCallOpen(line = ''): boolean {
  return /^[)\]]/.test(missingClosers(line));
}

/** The calls and property reads on lines that a repair removed, each as code of its own. */
export function* salvage(
  original: string,
  repaired: string,
): Generator<Position & { code: string }> {
  const keptLines = repaired.split('\n');
  let offset = 0;
  for (const [row, line] of original.split('\n').entries()) {
    if (line !== keptLines[row]) {
      const code = line.replace(TEXT_OR_BRACKET, (token) =>
        token.length === 1 || token.startsWith('`') ? token : ' '.repeat(token.length),
      );
      for (const { 0: chain, 1: call, index: column } of code.matchAll(NAME_CHAIN)) {
        if (!call && !chain.includes('.')) continue;
        const closed = call === '(' ? `${chain}_)` : chain;
        yield { code: closed, line: row + 1, column, index: offset + column };
      }
    }
    offset += line.length + 1;
  }
}
