const COMMENT_OR_STRING =
  /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;

/** The type that `var` becomes. */
export const VAR_STAND_IN = 'int';

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Spellings that today's parser refuses, with ones of the same length that mean the same to us. */
const REWRITES: [RegExp, (text: string) => string][] = [
  [/\bpragma\s+solidity\b[^;]{0,200};/g, blank],
  [/\bfunction(?=\s*\(\s*\)[\w\s]{0,200}\{)/g, () => 'fallback'],
  [
    /\bconstant(?=[\w\s]{0,200}(?:\{|\breturns\b))|(?<=\)[\w\s]{0,200})\bconstant(?=[\w\s]{0,200}[;(])/g,
    () => 'view    ',
  ],
  [/\bvar(?=\s*\()/g, blank],
  [/\bvar(?=\s+\w)/g, () => VAR_STAND_IN],
  [/\bbyte\b(?!\s*\([^(),]*,)/g, () => 'int8'],
  [/(?<=\d\s+)(?:finney|szabo)\b/g, (unit) => 'wei'.padEnd(unit.length)],
];

/** Lets the bundled parser read Solidity from 0.4 on, whatever its pragma. Nothing moves. */
export function modernize(source: string): string {
  const code = source.replace(COMMENT_OR_STRING, blank);
  const characters = source.split('');
  for (const [pattern, rewrite] of REWRITES) {
    for (const { 0: text, index } of code.matchAll(pattern)) {
      // A comment inside the match stays, as its bytes count in every later position.
      for (const [offset, character] of rewrite(text).split('').entries()) {
        if (text[offset] !== ' ') characters[index + offset] = character;
      }
    }
  }
  return characters.join('');
}
