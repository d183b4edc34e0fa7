import { termsOfName } from '../../language/lexicon.js';
import { familyOf } from '../../language/scan.js';
import { has, is, isFiller, textOf, type Token } from '../../language/tokens.js';
import type { Draft } from '../draft.js';
import { fillArguments, fillFunction } from './contract-call.js';
import { fillLeases, fillNodes } from './deployment.js';
import { fillNumbers } from './numbers.js';
import * as payment from './payment.js';
import { fillCode, fillDeployed } from './subject.js';

/** The fields that take each kind of value, in order of choice. */
const FIELDS_FOR: Partial<Record<Token['kind'], string[]>> = {
  hash: ['hash'],
  address: ['address', 'userAddress', 'name'],
  ens: ['address', 'name'],
  xahau: ['address', 'tenant', 'hosts', 'host', 'dest'],
  url: ['urls', 'url', 'servers'],
};
/** Parts of a template's name that do not pick it. */
const COMMON_PARTS = ['token', 'transaction', 'dapp'];

function fillNetworks(draft: Draft): void {
  const { latest, asked } = draft.context;
  for (const token of draft.free(({ network }) => network))
    draft.take('networkName', token.network, token);
  for (const token of draft.free((each) => each.isUnknown || each.isOtherNetwork || each.isName)) {
    const isPlace =
      draft.follows(token, 'on') || draft.precedes(token, 'network') || asked === 'networkName';
    const isLast = !draft.beside(token, 1)?.isUnknown && !draft.beside(token, -1)?.isUnknown;
    if (isPlace && isLast)
      draft.doubt('networkName', `I don't know a network called "${token.raw}".`, token);
  }
  const refersBack = /\b(there|on it|(same|that) (network|chain))\b/i.test(draft.text);
  if (refersBack && latest.networkName && !draft.values.has('networkName'))
    draft.take('networkName', latest.networkName);
  payment.matchCoinToNetwork(draft);
}

function fillPrice(draft: Draft): void {
  const coins = draft.free(
    (token) => payment.isTicker(token) && !(token.network && draft.follows(token, 'on')),
  );
  const strangers = draft.free(
    (token) => token.isUnknown && /^\p{Lu}|coin$/u.test(token.raw) && token.start > 0,
  );
  // Two coins and no money may be a swap.
  if (coins.length > 1 && has(draft.tokens, 'convert', 'exchang')) return;
  for (const token of coins.length > 0
    ? coins
    : strangers.slice(0, has(draft.tokens, 'price') ? 1 : 0))
    draft.take('crypto', token.coin ?? token.raw.toLowerCase(), token);
  // "1 ETH" is what a price is of.
  draft.use(
    ...draft.free((token) => token.raw === '/' || (token.value?.eq(1) && !token.isDuration)),
  );
  const { latest, wallet } = draft.context;
  const native = familyOf(latest.networkName ?? wallet?.network)?.coin;
  if (
    !draft.get('crypto') &&
    has(draft.tokens, 'it') &&
    (latest.crypto ?? has(draft.tokens, 'coin'))
  )
    draft.take('crypto', latest.crypto ?? native);
  const currencies = draft.free(({ currency }) => currency);
  if (currencies.length > 0)
    draft.take(
      'currencies',
      [...new Set(currencies.map(({ currency }) => currency))].join(),
      ...currencies,
    );
}

function fillChoices(draft: Draft): void {
  for (const [name, { type, enum: options, description = '' }] of draft.fields) {
    const listed = options ?? /^(\w+, ){3,}/.exec(description)?.[0].split(', ') ?? [];
    for (const option of listed.map(String).filter(Boolean)) {
      const parts = termsOfName(option).filter(
        (term) => !COMMON_PARTS.includes(term) || term === option,
      );
      const words = draft.free(
        (token) =>
          is(token, ...parts) ||
          token.variant === option ||
          (token.word === option && !token.isName),
      );
      const isWhole = words.length > 0 && (name === 'template' || words.length >= parts.length);
      if (isWhole)
        draft.take(
          name,
          option,
          ...words,
          ...draft.free((token) => is(token, ...termsOfName(option))),
        );
    }
    const parts = termsOfName(name);
    const words = draft.free((token) => is(token, ...parts));
    if (type === 'boolean' && words.length >= (draft.isRequired(name) ? 1 : parts.length || 1))
      draft.take(name, true, ...words);
  }
}

function fieldFor({ kind, raw }: Token, draft: Draft): string | undefined {
  const name = draft.field(...(FIELDS_FOR[kind] ?? []));
  const isWebPage =
    /^http/.test(raw) && draft.fields.get(name ?? '')?.description?.includes('wss:');
  // "Extend the leases of r…" names a tenant.
  const isTenant = name === 'hosts' && has(draft.tokens, 'extend') && !has(draft.tokens, 'host');
  return isWebPage || isTenant ? undefined : name;
}

function fillTexts(draft: Draft): void {
  for (const token of draft.free()) {
    const name = fieldFor(token, draft);
    const lacking = token.kind === 'hex' && draft.field('hash', 'to', 'address');
    const label = [...draft.fields].find(
      ([field, { type }]) =>
        type === 'string' &&
        draft.beside(token, -2)?.word === field.toLowerCase() &&
        /^[:=]$/.test(draft.beside(token, -1)?.raw ?? ''),
    );
    if (lacking) draft.doubt(lacking, `"${token.raw}" is not a whole address or hash.`, token);
    else if (
      name &&
      (token.kind === 'xahau' ? !draft.field('networkName') : !draft.field('template'))
    )
      draft.take(name, token.raw, token);
    else if (token.country && draft.field('country')) draft.take('country', token.country, token);
    else if (draft.follows(token, 'called') && draft.field('name'))
      draft.take('name', textOf(token), token);
    else if (label && !draft.values.has(label[0]) && !token.network)
      draft.take(label[0], textOf(token), token, draft.beside(token, -2));
  }
  // Each JSON object or quoted text is one user's input, in a round of its own.
  const texts = draft.free(({ kind }) => kind === 'json' || kind === 'quoted');
  const rounds = texts.map((token) => ({ inputs: [{ user: 'alice', data: textOf(token) }] }));
  if (texts.length > 0 && draft.field('rounds')) draft.take('rounds', rounds, ...texts);
  const [open, ...others] = [...draft.fields].filter(
    ([name, { type }]) => type === 'string' && draft.isRequired(name) && !draft.get(name),
  );
  const [quoted] = draft.free(({ kind }) => kind === 'quoted');
  if (quoted && open && others.length === 0) draft.take(open[0], textOf(quoted), quoted);
}

/** "That transaction", "its balance" and "that coin" are the last ones named. */
function fillFromMemory(draft: Draft): void {
  const { tokens, context } = draft;
  const isAnothers =
    has(tokens, 'their') || /\b(its|(that|same) (address|account|wallet))\b/i.test(draft.text);
  for (const name of ['hash', 'address', 'template']) {
    const refersBack =
      name === 'address' ? isAnothers && !draft.isWrite : has(tokens, 'it') || name === 'template';
    if (!refersBack || !draft.field(name) || draft.get(name) || draft.doubts.has(name)) continue;
    // Settlement is for the project at hand, where a new project names its own template.
    const made = draft.fields.has('cluster_account')
      ? context.subjects.at(-1)?.template
      : undefined;
    const remembered = name === 'template' ? made : context.latest[name];
    if (remembered) draft.take(name, remembered);
    else if (name === 'address') draft.doubt(name, '');
  }
  draft.use(
    ...draft.free((token) => is(token, 'their') && (draft.field('to', 'address') ?? false)),
  );
}

/** Gives each value of a message to the field of the tool's schema that takes it. */
export function fill(draft: Draft): void {
  if (draft.freeText) return draft.take(draft.freeText, draft.text, ...draft.tokens);
  const called = draft.field('functionName') && fillFunction(draft);
  if (draft.field('functionName') || (draft.field('contractName') && !draft.field('source')))
    fillDeployed(draft);
  if (draft.field('functionArgs')) fillArguments(draft, called || undefined);
  const amount = draft.field('amount', 'valueEth');
  if (amount && draft.fields.get(amount)?.type === 'string') payment.fillAmount(draft, amount);
  if (draft.values.has('valueEth')) draft.use(...draft.free((token) => is(token, 'send')));
  if (draft.field('token')) payment.fillToken(draft);
  if (draft.field('to')) payment.fillRecipient(draft);
  if (draft.field('crypto')) fillPrice(draft);
  if (draft.field('networkName')) fillNetworks(draft);
  fillCode(draft);
  fillNumbers(draft);
  fillChoices(draft);
  fillTexts(draft);
  fillFromMemory(draft);
  if (draft.tool.name === 'inspect_cluster') fillNodes(draft);
  if (draft.tool.name === 'list_leases') fillLeases(draft);
  draft.use(...draft.free(isFiller));
}
