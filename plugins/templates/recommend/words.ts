import { stemmer } from 'stemmer';

export interface Word {
  text: string;
  stem: string;
  /** Set if the word is a whole number, in digits or spelled out. */
  number?: number;
  /** True after "no", "without" and the like, as in "no votes or payments". */
  isDenied: boolean;
}

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const DENIAL =
  /(?:^| )(?:no|not|without|(?:dont|doesnt|wont) (?:need|want|use|involve)|instead of|rather than)$/;
const FILLERS = new Set(
  'a an any the for of on need needs want use using involve require real kind'.split(' '),
);
/** "Cannot spend without approval" asks for approval. */
const DOUBLE_NEGATIVE = /\b(?:cannot|cant|never|nobody|nothing|no|not)\b.* without$/;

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
  return NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
}

function readClause(clause: string): Word[] {
  const texts = splitWords(clause);
  let isDenying = false;
  let lastWasDenied = false;
  return texts.map((text, index) => {
    const isDenied = isDenying && !FILLERS.has(text);
    const lead = texts.slice(Math.max(0, index - 10), index + 1).join(' ');
    if (DENIAL.test(lead)) isDenying = !DOUBLE_NEGATIVE.test(lead);
    else if (isDenied) isDenying = false;
    else if (lastWasDenied && (text === 'or' || text === 'nor')) isDenying = true;
    lastWasDenied = isDenied;
    return { text, stem: stemmer(text), number: numberOf(text), isDenied };
  });
}

/** The words of each sentence. A phrase never spans two sentences. */
export function readSentences(text: string): Word[][] {
  return text
    .split(/[.!?;](?=\s|$)|\n\s*\n/)
    .map((sentence) => sentence.split(/[,:()]/).flatMap(readClause));
}
