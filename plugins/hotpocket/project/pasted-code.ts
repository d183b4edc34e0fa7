import { clip, type ToolError } from '../../../core/index.js';
import { ProjectError } from '../errors.js';

const FENCED =
  /^[ \t]{0,3}(`{3,}|~{3,})[ \t]*([\w+-]*)[^\n`]*\n([\s\S]*?)(?:^[ \t]*\1[`~]*[ \t]*\r?$|\1\s*$(?![\s\S])|(?![\s\S]))/gm;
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
  const blocks = text.includes('```') || text.includes('~~~') ? [...text.matchAll(FENCED)] : [];
  const before = text.slice(0, blocks[0]?.index ?? 0);
  // A fence inside a comment or a template belongs to the code.
  const isInCode =
    before.lastIndexOf('/*') > before.lastIndexOf('*/') || before.split('`').length % 2 === 0;
  if (isInCode) return [];
  return blocks.flatMap(([, , language = '', code = '']) =>
    CODE_LANGUAGE.test(language) ? [code] : [],
  );
}

/** Code as a chat or an agent hands it over: perhaps in a Markdown fence, or quoted as a string. */
export function unwrapCode(given: string): string {
  const text = given.trim();
  const inner =
    parseJson(text) ?? /^(`{1,3}|')((?:(?!\1)[\s\S])+)\1$/.exec(text.slice(0, 65_536))?.[2];
  if (typeof inner === 'string' && DOES_SOMETHING.test(inner) && !/^\w*\r?\n/.test(text.slice(3)))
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
