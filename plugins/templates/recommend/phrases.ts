import { stemOf } from './stem.js';
import { ANY_NUMBER, EXACTLY, splitWords, type Word } from './words.js';

const GAP = '...';
const AND = '&';
const MAX_GAP_WORDS = 6;

/** The alternatives for one place, each as a run of stems, by the first of them. */
type Choice = Map<string, string[][]>;
type Step = typeof GAP | Choice;

function compileChoice(options: string): Choice {
  const choice: Choice = new Map();
  for (const option of options.split('|')) {
    const isLiteral = option === ANY_NUMBER || option.startsWith(EXACTLY);
    const stems = isLiteral ? [option.toLowerCase()] : splitWords(option).map(stemOf);
    const [first] = stems;
    if (first !== undefined) choice.set(first, [...(choice.get(first) ?? []), stems]);
  }
  return choice;
}

const compilePart = (part: string): Step[] =>
  part
    .trim()
    .split(/\s+/)
    .map((place) => (place === GAP ? GAP : compileChoice(place)))
    .filter((step) => step === GAP || step.size > 0);

// Phrases come from templates and never from callers, so this stays small.
const compiled = new Map<string, Step[][]>();

function compile(phrase: string): Step[][] {
  const parts = compiled.get(phrase) ?? phrase.split(AND).map(compilePart);
  compiled.set(phrase, parts);
  return parts;
}

const keysOf = (word: Word | undefined): readonly string[] => word?.keys ?? [];

/** The words of the first match of `steps`, without those in gaps. */
function firstMatch(steps: Step[], words: Word[]): Word[] | undefined {
  const failedGaps = new Set<number>();

  function afterGap(index: number, at: number): Word[] | undefined {
    const attempt = at * steps.length + index;
    if (failedGaps.has(attempt)) return undefined;
    for (let skipped = 0; skipped <= MAX_GAP_WORDS; skipped++) {
      const rest = from(index + 1, at + skipped);
      if (rest) return rest;
    }
    failedGaps.add(attempt);
    return undefined;
  }

  function from(index: number, at: number): Word[] | undefined {
    const step = steps[index];
    if (!step) return [];
    if (step === GAP) return afterGap(index, at);
    for (const key of keysOf(words[at])) {
      for (const stems of step.get(key) ?? []) {
        const end = at + stems.length;
        const fits = stems.every((stem, n) => keysOf(words[at + n]).includes(stem));
        const rest = fits && from(index + 1, end);
        if (rest) return [...words.slice(at, end), ...rest];
      }
    }
    return undefined;
  }

  for (let start = 0; start < words.length; start++) {
    const match = from(0, start);
    if (match?.length) return match;
  }
  return undefined;
}

function matchParts(parts: Step[][], words: Word[]): Word[][] | undefined {
  const matches: Word[][] = [];
  for (const steps of parts) {
    const match = firstMatch(steps, words);
    if (!match) return undefined;
    matches.push(match);
  }
  return matches;
}

/**
 * The first match of each phrase that has one, or of each of its parts if it has several.
 * `TemplateDefinition.keywords` gives the syntax.
 */
export function findPhrases(phrases: readonly string[], sentences: Word[][]): Word[][] {
  return phrases.flatMap((phrase) => {
    const parts = compile(phrase);
    for (const words of sentences) {
      const matches = matchParts(parts, words);
      if (matches) return matches;
    }
    return [];
  });
}

export const mentions = (phrases: readonly string[], sentences: Word[][]): boolean =>
  findPhrases(phrases, sentences).length > 0;
