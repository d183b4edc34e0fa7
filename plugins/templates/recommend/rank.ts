import type { TemplateDefinition } from '../template.js';
import { MONEY_PHRASES } from './concerns.js';
import { findPhrases } from './phrases.js';
import type { Word } from './words.js';

const KEYWORD_POINTS = 2;
const HINT_POINTS = 1;
/** A template joins a better one on a keyword, or on this many hints. */
const HINTS_TO_JOIN = 3;
/** A long description holds hints by chance, so each run of this many words asks for one more. */
const WORDS_PER_STRAY_HINT = 25;

export interface Candidate {
  template: TemplateDefinition;
  keywords: Word[][];
  hints: Word[][];
}

export interface Ranking {
  /** The templates that the description calls for, the best first. */
  chosen: Candidate[];
  /** If there are none: those with too few hints. */
  closest: Candidate[];
}

/** Each word counts once, for the longest match that holds it. */
function withoutRepeats(matches: Word[][], taken: Set<Word>): Word[][] {
  return [...matches]
    .sort((a, b) => b.length - a.length)
    .filter((match) => {
      const isNew = match.some((word) => !taken.has(word));
      for (const word of match) taken.add(word);
      return isNew;
    });
}

function assess(template: TemplateDefinition, sentences: Word[][]): Candidate {
  const taken = new Set<Word>();
  const keywords = findPhrases([...template.keywords, template.name], sentences);
  const candidate = {
    template,
    keywords: withoutRepeats(keywords, taken),
    hints: withoutRepeats(findPhrases(template.hints ?? [], sentences), taken),
  };
  // Talk of money backs up a hint at a template that holds it, and says nothing by itself.
  if (template.runtime === 'money' && candidate.hints.length > 0) {
    const money = withoutRepeats(findPhrases(MONEY_PHRASES, sentences), taken);
    candidate.hints.push(...money.slice(0, 1));
  }
  return candidate;
}

const score = ({ keywords, hints }: Candidate): number =>
  keywords.length * KEYWORD_POINTS + hints.length * HINT_POINTS;

const wordsOf = ({ keywords, hints }: Candidate): Word[] => [...keywords, ...hints].flat();

/** Drops a keyword that is only part of another template's phrase: "poll" in "poll an API". */
function withoutFragments(candidate: Candidate, all: Candidate[]): Candidate {
  const phrases = all.flatMap(({ keywords }) => keywords);
  const stands = (match: Word[]): boolean =>
    !phrases.some(
      (phrase) => phrase.length > match.length && match.every((word) => phrase.includes(word)),
    );
  return { ...candidate, keywords: candidate.keywords.filter(stands) };
}

/** True if it matches other words than the chosen ones do, and is no second reading of theirs. */
function addsSomething(
  { keywords, hints }: Candidate,
  chosen: Candidate[],
  strayHints: number,
): boolean {
  const explained = new Set(chosen.flatMap(wordsOf));
  const isNew = (match: Word[]): boolean =>
    match.filter((word) => explained.has(word)).length < match.length / 2;
  return keywords.some(isNew) || hints.filter(isNew).length >= HINTS_TO_JOIN + strayHints;
}

export function rankTemplates(
  templates: readonly TemplateDefinition[],
  sentences: Word[][],
): Ranking {
  const all = templates.map((template) => assess(template, sentences));
  const strayHints = Math.floor(sentences.flat().length / WORDS_PER_STRAY_HINT);
  const ranked = all
    .map((candidate) => withoutFragments(candidate, all))
    .filter(
      (candidate) =>
        candidate.keywords.length > 0 || score(candidate) >= KEYWORD_POINTS + strayHints,
    )
    .sort(
      (a, b) =>
        Math.sign(b.keywords.length) - Math.sign(a.keywords.length) ||
        score(b) - score(a) ||
        wordsOf(b).length - wordsOf(a).length,
    );
  const chosen: Candidate[] = [];
  for (const candidate of ranked) {
    if (chosen.length === 0 || addsSomething(candidate, chosen, strayHints)) chosen.push(candidate);
  }
  const closest = chosen.length > 0 ? [] : all.filter(({ hints }) => hints.length > 0);
  return { chosen, closest };
}
