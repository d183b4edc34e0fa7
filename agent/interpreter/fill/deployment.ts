// What a question about a running dApp gives: its nodes, its tenant, and a date to extend to.
import { wordsOf } from '../../language/lexicon.js';
import { has } from '../../language/tokens.js';
import type { Draft } from '../draft.js';

/** A health check answers "is it stuck?" and "why is it not closing?" alike. */
const SYMPTOMS = new Set(
  wordsOf(`not no cant cannot wont nicht ne pas non stuck slow failed missing late wrong broken more
    responding answering reachable unreachable agree agreeing disagree disagrees dead frozen
    online offline`),
);
/** Leases come with their expiry, soonest first. */
const ABOUT_EXPIRY = new Set(
  wordsOf('when cuando how long longer soon first run runs running until till before tenant'),
);

/** "My cluster" and "my leases" are those that were last asked about. */
function remember(draft: Draft, name: string, ...along: string[]): void {
  const { latest } = draft.context;
  if (draft.get(name) !== undefined || !latest[name] || has(draft.tokens, 'their')) return;
  for (const field of [name, ...along])
    if (latest[field] && draft.get(field) === undefined) draft.take(field, latest[field]);
}

export function fillNodes(draft: Draft): void {
  const signs = draft.values.has('threshold') ? draft.free(({ raw }) => raw === '%') : [];
  draft.use(...signs, ...draft.free(({ word }) => SYMPTOMS.has(word)));
  remember(draft, 'urls');
}

export function fillLeases(draft: Draft): void {
  const { tokens, context } = draft;
  if (has(tokens, 'extend') || context.asked === 'extend_to') {
    for (const date of draft.free(({ kind }) => kind === 'date'))
      draft.take('extend_to', date.raw, date);
    if (!draft.values.has('extend_to') && has(tokens, 'extend'))
      draft.doubt('extend_to', '', ...draft.free(({ isDuration }) => isDuration));
  }
  draft.use(...draft.free(({ word, term }) => ABOUT_EXPIRY.has(word) || term === 'extend'));
  remember(draft, 'tenant', 'network');
}
