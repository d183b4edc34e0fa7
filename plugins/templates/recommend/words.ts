import { stemOf } from './stem.js';

export interface Word {
  text: string;
  /** Set if the word is a whole number, in digits or spelled out. */
  number?: number;
  /** All that a phrase may call it. None if it is denied, as in "no votes or payments". */
  keys: readonly string[];
}

export const ANY_NUMBER = '#';
export const EXACTLY = '=';

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety hundred'.split(' ');
const DENIAL =
  /(?:^| )(?:no|not|without|(?:dont|doesnt|wont) (?:need|want|use|involve)|instead of|rather than)$/;
const FILLERS = new Set(
  'a an any the for of on need needs want use using involve require real kind'.split(' '),
);
/** "Cannot spend without approval" asks for approval. */
const DOUBLE_NEGATIVE = /\b(?:cannot|cant|never|nobody|nothing|no|not)\b.* without$/;
/** "Not paid until it arrives" and "no single person" deny nothing: they set a condition. */
const CONDITION = /^(?:single|one)\b|\b(?:until|till|unless|before)\b/;
const CONDITION_WORDS = 8;

/** Lower-case words, with no accents or apostrophes. "%" is a word. */
export function splitWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase();
  return plain.match(/\p{L}+|\p{N}+|%/gu) ?? [];
}

function numberOf(word: string): number | undefined {
  if (/^\d+$/.test(word)) return Number(word);
  if (TENS.includes(word)) return (TENS.indexOf(word) + 2) * 10;
  return NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
}

function readClause(clause: string): Word[] {
  const texts = splitWords(clause);
  let isDenying = false;
  let lastWasDenied = false;
  return texts.map((text, index) => {
    const isDenied = isDenying && !FILLERS.has(text);
    const lead = texts.slice(Math.max(0, index - 10), index + 1).join(' ');
    if (DENIAL.test(lead)) {
      const rest = texts.slice(index + 1, index + 1 + CONDITION_WORDS).join(' ');
      const isCondition = (text === 'no' || text === 'not') && CONDITION.test(rest);
      isDenying = !isCondition && !DOUBLE_NEGATIVE.test(lead);
    } else if (isDenied) isDenying = false;
    else if (lastWasDenied && (text === 'or' || text === 'nor')) isDenying = true;
    lastWasDenied = isDenied;
    const number = numberOf(text);
    const keys = [stemOf(text), EXACTLY + text, ...(number === undefined ? [] : [ANY_NUMBER])];
    return { text, number, keys: isDenied ? [] : keys };
  });
}

/** The words of each sentence. A phrase never spans two sentences. */
export function readSentences(text: string): Word[][] {
  return text
    .split(/[.!?;](?=\s|$)|\n\s*\n/)
    .map((sentence) => sentence.split(/[,:()]/).flatMap(readClause));
}
