import { blank } from '../builtin/blank.js';
import type { TemplateDefinition } from '../template.js';
import { DEFAULT_THRESHOLD } from '../../hotpocket/index.js';
import { sizeCluster } from './cluster-size.js';
import {
  DETERMINISM_CONCERNS,
  MONEY_PHRASES,
  OUTSIDE_DATA_PHRASES,
  PLATFORM_CONCERNS,
  type Concern,
} from './concerns.js';
import { mentions } from './phrases.js';
import { rankTemplates, type Candidate } from './rank.js';
import type { Recommendation } from './schema.js';
import { readSentences, type Word } from './words.js';

const FIRST_RULE =
  'Every node must reach the same state and outputs: keep clocks, random numbers and network ' +
  'replies out of both. check_determinism finds those that get in.';

const ORACLE_ADVICE =
  'Nodes that each fetch outside data see different values. Have them vote over NPL and act only ' +
  'on a majority of the whole UNL, as oracle_consumer does.';

const holdsMoney = ({ runtime }: TemplateDefinition): boolean => runtime === 'money';

const summaryOf = ({ name, description }: TemplateDefinition): string => `${name}: ${description}`;

function notesFor(concerns: readonly Concern[], sentences: Word[][]): string[] {
  return concerns.filter(({ phrases }) => mentions(phrases, sentences)).map(({ note }) => note);
}

/** blank is a way to start, so it is never one part of several. */
function withoutNeedlessBlank(ranked: Candidate[]): Candidate[] {
  const specific = ranked.filter(({ template }) => template.name !== blank.name);
  return specific.length > 0 ? specific : ranked;
}

function describePattern([first, ...others]: TemplateDefinition[]): string {
  if (!first) {
    return 'No template fits this description. Start from blank, and write your own commands.';
  }
  if (others.length === 0) return summaryOf(first);
  const parts = [first, ...others].map(summaryOf);
  return `This takes ${parts.length} templates. ${parts.join(' ')}`;
}

/** The reader can judge a paraphrase better than keywords do, so they get the choices. */
function secondLook(closest: Candidate[], templates: readonly TemplateDefinition[]): string {
  const near = closest.map(({ template }) => template);
  const others = templates.filter((template) => !near.includes(template));
  const listOf = (heading: string, listed: TemplateDefinition[]): string[] =>
    listed.length > 0 ? [heading, ...listed.map(summaryOf)] : [];
  return [
    'Matching goes by English keywords, and can miss a paraphrase.',
    ...listOf('A word or two points to these.', near),
    ...listOf('No word points to these.', others),
  ].join(' ');
}

function looseFit({ template }: Candidate): string {
  return `${template.name} is a loose fit: only related words point to it. Check what it does.`;
}

function combiningAdvice(base: TemplateDefinition, chosen: TemplateDefinition[]): string[] {
  const others = chosen.filter((template) => template !== base).map(({ name }) => name);
  if (others.length === 0) return [];
  return [
    `Generate ${base.name}${holdsMoney(base) ? ', which keeps the books' : ''}. Then generate ` +
      `${others.join(' and ')} apart, and merge in each src/contract.js, the files that it ` +
      'requires and its settings, renaming commands that clash.',
  ];
}

function settlementNeed(base: TemplateDefinition, isNeeded: boolean): Recommendation['settlement'] {
  if (!isNeeded) return { needed: false };
  const how = holdsMoney(base)
    ? 'XAH stays in a Xahau account. The contract credits attested deposits and queues payouts, ' +
      'and generate_settlement connects both to Xahau.'
    : `This seems to move money, and ${base.name} holds none. Build on a template that does ` +
      '(see list_templates), for its attested deposits, payout queue and generate_settlement.';
  return { needed: true, how };
}

function describeMatch({ template, keywords, hints }: Candidate): Recommendation['matches'][0] {
  const words = [...keywords, ...hints].map((match) => match.map(({ text }) => text).join(' '));
  return { template: template.name, description: template.description, words };
}

export function recommend(
  useCase: string,
  templates: readonly TemplateDefinition[],
): Recommendation {
  const sentences = readSentences(useCase);
  const ranking = rankTemplates(templates, sentences);
  const candidates = withoutNeedlessBlank(ranking.chosen);
  const chosen = candidates.map(({ template }) => template);
  // Commands are easier to carry over than books and a payout queue.
  const base = chosen.find(holdsMoney) ?? chosen[0] ?? blank;

  const settlement = settlementNeed(base, holdsMoney(base) || mentions(MONEY_PHRASES, sentences));
  const needsOracle =
    chosen.some(({ isOracle }) => isOracle) || mentions(OUTSIDE_DATA_PHRASES, sentences);
  const oracle = needsOracle ? { needed: true, how: ORACLE_ADVICE } : { needed: false };
  const { advice, ...size } = sizeCluster(sentences, settlement.needed || oracle.needed);
  const stateModel =
    chosen.flatMap((template) => template.stateModel ?? []).join(' ') ||
    (base.stateModel ?? "See the template's README.");
  const determinismNotes = [
    ...new Set(chosen.flatMap((template) => template.determinismNotes ?? [])),
    ...notesFor(DETERMINISM_CONCERNS, sentences),
    FIRST_RULE,
  ];

  return {
    pattern: describePattern(chosen),
    fits: chosen.length > 0,
    template: base.name,
    matches: candidates.map(describeMatch),
    nodes: advice,
    threshold: DEFAULT_THRESHOLD,
    ...size,
    stateModel,
    oracle,
    settlement,
    determinismNotes,
    notes: [
      ...(chosen.length === 0 ? [secondLook(ranking.closest, templates)] : []),
      ...candidates.filter(({ keywords }) => keywords.length === 0).map(looseFit),
      ...combiningAdvice(base, chosen),
      ...[settlement.how, oracle.how].filter((how) => how !== undefined),
      ...notesFor(PLATFORM_CONCERNS, sentences),
      ...determinismNotes,
    ],
  };
}
