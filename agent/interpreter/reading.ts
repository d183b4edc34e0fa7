import { codeTakenBy, filledIn } from '../conversation/defaults.js';
import { isOpenToGuests } from '../conversation/guests.js';
import { BACKGROUND_TERMS, termsOfName } from '../language/lexicon.js';
import { featuresOf, has, is, isTelling, type Token } from '../language/tokens.js';
import type { Json } from '../protocol.js';
import type { Listing } from './catalog.js';
import { Draft, type Context } from './draft.js';
import { fill } from './fill/fill.js';

const ASKS_FOR_HELP = ['how', 'explain', 'system', 'support', 'help', 'model', 'key'];
const CANDIDATES = 12;
/** A read is made once for each of these: "gas on Base and on Polygon". */
const REPEATABLE = ['networkName', 'crypto', 'hash', 'address', 'token'];

/** One tool's account of a request. */
export interface Reading {
  draft: Draft;
  /** The arguments of each call. */
  calls: Json[];
  /** What the tool has no place for. */
  unread: Token[];
  /** The fields to ask for. */
  missing: string[];
  /** The words that speak for this tool. */
  evidence: Token[];
  likeness: number;
}

/** A word is accounted for by the tool's own words. A value or a condition needs a field. */
function isAccountedFor(token: Token, draft: Draft, { terms }: Listing): boolean {
  const { tool, tokens } = draft;
  const isForeign =
    token.kind !== 'word' || token.isUnknown || token.isOffTopic || token.isName || token.country;
  // A question about the chat may speak of anything that the chat knows.
  if (tool.name === 'help' && has(tokens, ...ASKS_FOR_HELP) && !is(tokens[0], 'write', 'create'))
    return !isForeign;
  const isUnit = draft.beside(token, -1)?.kind === 'number' && !draft.beside(token, -1)?.isDuration;
  // "How much EVR" names no amount of it.
  if (token.coin && draft.tool.description?.includes(token.raw.toUpperCase())) return !isUnit;
  if (is(token, ...termsOfName(draft.tool.name)) && !token.isName) return true;
  if (featuresOf(token).some((feature) => feature !== token.term) || token.isCondition)
    return false;
  if (is(token, 'least', 'most') && draft.tokens.some(({ kind }) => kind === 'number'))
    return false;
  const labels = [...draft.values.keys()].flatMap(termsOfName);
  return (
    BACKGROUND_TERMS.has(token.term ?? '') || terms.has(token.term ?? '') || is(token, ...labels)
  );
}

function callsOf(draft: Draft): Json[] {
  let calls = [{ ...draft.context.earlier }];
  for (const [name, values] of draft.values) {
    const isList = draft.fields.get(name)?.type === 'array' && !Array.isArray(values[0]);
    const repeats = REPEATABLE.includes(name) && !draft.isWrite && calls.length === 1;
    if (values.length > 1 && !isList && !repeats)
      draft.doubt(name, `I see more than one: ${values.map(String).join(', ')}.`);
    else
      calls = calls.flatMap((args) =>
        (isList ? [values] : values).map((value) => ({ ...args, [name]: value })),
      );
  }
  return calls.map((args) =>
    Object.fromEntries(Object.entries(args).filter(([name]) => !draft.doubts.has(name))),
  );
}

export function readAs(listing: Listing, tokens: readonly Token[], context: Context): Reading {
  const { tool, terms, likeness } = listing;
  const draft = new Draft(tool, tokens, context);
  fill(draft);
  const calls = callsOf(draft);
  const given = [...filledIn(tool), 'networkName'].filter(
    (name) => context.wallet ?? !/address|network/i.test(name),
  );
  const lacking = tool.inputSchema.required?.filter(
    (name) => calls[0]?.[name] === undefined && !given.includes(name),
  );
  return {
    draft,
    calls,
    likeness,
    unread: draft.free((token) => !isAccountedFor(token, draft, listing)),
    missing: [...new Set([...draft.doubts.keys(), ...(lacking ?? [])])],
    evidence: tokens.filter(({ term = '' }) => terms.has(term)),
  };
}

/** How much of a request a reading leaves aside. Free text takes anything, which proves little. */
export function costOf({ draft, unread, evidence }: Reading): number {
  const swallowed = draft.tokens.some((token) => isTelling(token) && !evidence.includes(token));
  return draft.freeText && swallowed
    ? 0.9
    : unread.length + [...draft.doubts.values()].filter(Boolean).length / 2;
}

/** Reasons to think that a tool which ranks well is not the one meant. */
function flawsOf({ draft, unread, evidence, likeness }: Reading): boolean[] {
  const { tool, tokens, context } = draft;
  const isEvernode = has(tokens, 'dapp', 'evernode', 'templat');
  const isAboutOtherThings =
    tokens.some(({ kind }) => kind === 'hash') ||
    (isEvernode && !has(evidence, 'dapp', 'evernode', 'error'));
  return [
    !context.wallet && !isOpenToGuests(tool),
    !!draft.freeText && (likeness <= 0.8 || isAboutOtherThings),
    // A payment needs a verb or a sum, and not only the word "transaction".
    !!draft.field('to') &&
      !draft.values.has('amount') &&
      (unread.length > 0
        ? !is(tokens.find(isTelling), 'send')
        : !has(tokens, 'send', 'create', 'prepare', 'to')),
    !!draft.field('functionName') &&
      draft.values.size < 2 &&
      !has(tokens, 'call', 'run', 'parameter') &&
      !draft.values.has('functionName'),
    // To someone with a wallet, a "contract" is Solidity unless they say otherwise.
    !!context.wallet && draft.values.has('template') && has(tokens, 'contract') && !isEvernode,
  ];
}

/** Of two tools for "check it", the one for the kind of code that "it" is. */
function aptnessOf({ draft, unread, likeness }: Reading): number {
  const { tool, subject, choices = [] } = draft;
  const isNamed = !!subject && draft.tokens.some(({ isName }) => isName);
  if (!codeTakenBy(tool) || unread.length > 0 || likeness < (isNamed ? 0.5 : 0.8)) return 1;
  return subject ? 3 : 1.05 + Math.min(choices.length, 2) / 2;
}

function fitOf(reading: Reading): number {
  const { draft, missing, unread, evidence } = reading;
  const aside = draft.free(
    (token) => token.term && !evidence.includes(token) && !unread.includes(token),
  );
  // An unused value says most against a tool, and a word that no tool knows says least.
  const unknown = unread.filter(({ isUnknown }) => isUnknown).length;
  const values = unread.filter(({ kind }) => kind !== 'word').length;
  const cost = Math.min(costOf(reading) - 0.4 * unknown, 3) + values / 2;
  const slight = aside.length + Math.min(missing.length, 1);
  const flaws = flawsOf(reading).filter(Boolean).length;
  return 0.5 ** cost * 0.85 ** slight * 0.2 ** flaws * aptnessOf(reading);
}

/** The best-ranked tools' readings, in the order of rank and fit together. */
export function readingsOf(tokens: readonly Token[], context: Context): Reading[] {
  return context.catalog
    .rank(tokens)
    .slice(0, CANDIDATES)
    .map((listing) => ({ score: listing.score, reading: readAs(listing, tokens, context) }))
    .map(({ score, reading }) => ({ reading, score: score * fitOf(reading) }))
    .sort((a, b) => b.score - a.score)
    .map(({ reading }) => reading);
}
