import { clip, type ToolError } from '../../../core/index.js';
import { ProjectError } from '../errors.js';

const OPENING_FENCE =
  /^[ \t]{0,3}(`{3,}(?!`)|~{3,}(?!~))[ \t]*(?![ \t])([\w+-]*)(?![\w+-])[^\n`]*\n/gm;
const CODE_LANGUAGE = /^([cm]?[jt]sx?|javascript|typescript|node(js)?)?$/i;
const DOES_SOMETHING = /[(={;]|\bimport\b/;
const ONLY_COMMENTS = /^(\/\/|\/\*)/;

const refusal = (problem: string, hint: string): ToolError =>
  new ProjectError('NO_SOURCE', `source ${problem}, so nothing was checked.`, { hint });

function parseJson(text: string): unknown {
  try {
    return /^["[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function fencedBlocks(text: string): string[] {
  const opening = new RegExp(OPENING_FENCE);
  const blocks: string[] = [];
  let open = opening.exec(text);
  const before = text.slice(0, open?.index ?? 0);
  // A fence inside a comment or a template belongs to the code.
  if (before.lastIndexOf('/*') > before.lastIndexOf('*/') || before.split('`').length % 2 === 0)
    return [];
  for (; open; open = opening.exec(text)) {
    const [, fence = '', language = ''] = open;
    const rest = text.slice(opening.lastIndex);
    const close = new RegExp(`^[ \\t]*${fence.slice(0, 16)}[\`~]*[ \\t]*$`, 'm').exec(rest);
    // The last fence may stand at the end of a line of code.
    const last = !close && rest.trimEnd().endsWith(fence) ? rest.lastIndexOf(fence) : undefined;
    if (CODE_LANGUAGE.test(language)) blocks.push(rest.slice(0, close?.index ?? last));
    opening.lastIndex += close ? close.index + close[0].length : rest.length;
  }
  return blocks;
}

/** What stands between the quotes, if the text is one string, perhaps cut from a statement or a list. */
function unquoted(given: string): unknown {
  const text = given.replace(/[;,]$/, '');
  const quote = /^(`{1,3}|')/.exec(text)?.[0];
  if (quote === undefined) return parseJson(text);
  const inner = text.slice(quote.length, -quote.length);
  if (!text.endsWith(quote) || inner.replace(/\\./g, '').includes(quote)) return undefined;
  if (quote !== "'") return inner.replace(/\\([`$\\])/g, '$1');
  const asJson = inner.replace(/\\.|"/g, (mark) => ({ "\\'": "'", '"': '\\"' })[mark] ?? mark);
  return parseJson(`"${asJson}"`) ?? inner;
}

/** Code as a chat or an agent hands it over: perhaps in a Markdown fence, or quoted as a string. */
export function unwrapCode(given: string): string {
  const text = given.trim();
  const inner = unquoted(text);
  if (typeof inner === 'string' && DOES_SOMETHING.test(inner) && !/^```[^\n`]*\n/.test(text))
    return unwrapCode(inner);
  const blocks = fencedBlocks(given.replace(/^\uFEFF/, ''));
  if (blocks.length > 1) {
    throw refusal(
      `holds ${blocks.length} blocks of code`,
      'Send them as files, each under its path.',
    );
  }
  return blocks[0] === undefined ? given : unwrapCode(blocks[0]);
}

/** The code in a `source` argument. What holds none would pass every check, so it is refused. */
export function codeIn(source: string): string {
  const code = unwrapCode(source);
  const text = code.trim();
  const hint = "Give the file's text as source, or the project's folder as dir.";
  if (text === '') throw refusal('is empty', hint);
  if (/^(```|~~~)/.test(text))
    throw refusal('is a block that is not JavaScript or TypeScript', hint);
  if (parseJson(text) !== undefined)
    throw refusal('is JSON and not code', `${hint} Several files go in files.`);
  const isOneLine = !text.includes('\n');
  if (isOneLine && text.startsWith('//') && text.includes('\\n')) {
    throw refusal('has \\n in place of its line breaks, which makes it one comment', hint);
  }
  const isPath = isOneLine && /^(\w+:\/\/\S+|[^=;{]*\.[cm]?[jt]sx?)$/i.test(text);
  if (!ONLY_COMMENTS.test(text) && (isPath || !DOES_SOMETHING.test(text))) {
    throw refusal(`holds no code: "${clip(text, 60)}" looks like a path or a name`, hint);
  }
  return code;
}
