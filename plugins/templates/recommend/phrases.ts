import { stemmer } from 'stemmer';
import { splitWords, type Word } from './words.js';

const GAP = '...';
const ANY_NUMBER = '#';
const EXACTLY = '=';
const MAX_GAP_WORDS = 6;

/** A gap, or the alternatives for one place, each as a run of stems. */
type Step = typeof GAP | string[][];

function compile(phrase: string): Step[] {
  const stemsOf = (option: string): string[] =>
    option === ANY_NUMBER || option.startsWith(EXACTLY)
      ? [option.toLowerCase()]
      : splitWords(option).map((word) => stemmer(word));
  return phrase
    .trim()
    .split(/\s+/)
    .map((part) => {
      if (part === GAP) return GAP;
      return part
        .split('|')
        .map(stemsOf)
        .filter((stems) => stems.length > 0);
    })
    .filter((step) => step.length > 0);
}

function fits(stem: string, word: Word | undefined): boolean {
  if (!word || word.isDenied) return false;
  if (stem === ANY_NUMBER) return word.number !== undefined;
  return stem === word.stem || stem === EXACTLY + word.text;
}

/** The words that `steps` match from `start` on, without those in gaps. */
function matchAt(steps: Step[], words: Word[], start: number): Word[] | undefined {
  const failed = new Set<number>();
  function from(index: number, at: number): Word[] | undefined {
    const step = steps[index];
    if (!step) return [];
    const attempt = at * steps.length + index;
    if (failed.has(attempt)) return undefined;
    if (step === GAP) {
      for (let skipped = 0; skipped <= MAX_GAP_WORDS; skipped++) {
        const rest = from(index + 1, at + skipped);
        if (rest) return rest;
      }
    } else {
      for (const stems of step) {
        const end = at + stems.length;
        const rest = stems.every((stem, n) => fits(stem, words[at + n])) && from(index + 1, end);
        if (rest) return [...words.slice(at, end), ...rest];
      }
    }
    failed.add(attempt);
    return undefined;
  }
  return from(0, start);
}

/** The first match of each phrase that has one. `TemplateDefinition.keywords` gives the syntax. */
export function findPhrases(phrases: readonly string[], sentences: Word[][]): Word[][] {
  return phrases.flatMap((phrase) => {
    const steps = compile(phrase);
    for (const words of sentences) {
      for (let start = 0; start < words.length; start++) {
        const match = matchAt(steps, words, start);
        if (match?.length) return [match];
      }
    }
    return [];
  });
}

export const mentions = (phrases: readonly string[], sentences: Word[][]): boolean =>
  findPhrases(phrases, sentences).length > 0;
