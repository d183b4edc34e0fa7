import { ENGLISH } from '../language/spelling.js';
import { has, isTelling, type Token } from '../language/tokens.js';
import type { Draft } from './draft.js';
import type { Reading } from './reading.js';

const OURS =
  /smart.?contract|solidity|erc-?\d|hot ?pocket|evernode|xahau|devkit|dapp|\bhosts?\b|\bevr\b|determinis|\bwss?:\/\//i;
const SETTING = /\b(?:in|on|of|for|with|to|at|from) (?:my|the|an?|this|our) (?:\w+ )?$/i;
const ANCHORS = ['address', 'hash', 'hex', 'xahau', 'ens'];

/** A slip or slang says less than a real word does, and "in my drawer" sets the scene elsewhere. */
function strangenessOf(token: Token, { context }: Draft): number {
  const before = context.message.slice(0, token.start);
  if (!token.isUnknown && !token.country && !token.isName && !token.isOtherNetwork) return 0;
  if (token.isName && /\baudit $/i.test(before)) return 1;
  if (SETTING.test(before)) return 2.5;
  return ENGLISH.has(token.word) || /^\p{Lu}/u.test(token.raw) ? 1.5 : 0.6;
}

/** Money for money, or coin for coin, is no price. */
function isExchange(draft: Draft): boolean {
  const assets = draft.tokens.filter(({ coin, currency }) => coin ?? currency);
  const goesOn = /^(and|what about|in)\b/i.test(draft.text);
  return !!draft.field('crypto') && !draft.get('crypto') && assets.length > 1 && !goesOn;
}

/** A request is on topic if more of it speaks for a tool than is foreign to them all. */
export function isOnTopic({ draft, unread, likeness, evidence }: Reading): boolean {
  const { tokens, values, text } = draft;
  const signs = [
    values.has('functionName'),
    values.has('contractName') || values.has('contractAddress'),
    has(tokens, 'contract'),
  ];
  const isCall = signs.filter(Boolean).length > 1;
  if (isCall || tokens.some(({ kind }) => ANCHORS.includes(kind))) return true;
  const isOurs = OURS.test(text);
  // No tool can tell why a wallet app misbehaves.
  if (has(tokens, 'wallet') && has(tokens, 'health') && !isOurs && !has(tokens, 'cluster', 'node'))
    return false;
  const isOrder =
    (isOurs || values.has('template')) &&
    has(tokens, 'create', 'write', 'want') &&
    !has(tokens, 'how');
  if (draft.freeText)
    return likeness > 0.8 && (isOrder || !tokens.some(({ isEveryday }) => isEveryday));

  const strange = draft.checks.length > 0 ? tokens : unread;
  const isOfAChain = tokens.some(
    (token) => (token.network ?? token.coin) && !(token.isOtherNetwork && unread.includes(token)),
  );
  // A sum of coins may well be for "my sister".
  const isPayee = (token: Token): boolean =>
    values.has('amount') && isOfAChain && draft.follows(token, 'my');
  if (strange.some((token) => token.isOffTopic && !isPayee(token)) || isExchange(draft))
    return false;
  const against = strange.reduce((sum, token) => sum + strangenessOf(token, draft), 0);
  const isOfTheChat = has(tokens, 'system', 'support', 'you');
  const isPersonal = isOurs || isOfTheChat || has(tokens, 'my', 'it') || /\bi\b/i.test(text);
  // "How does Bitcoin work?" asks for a lesson.
  if (draft.tool.name === 'help')
    return (
      against <= (isOfTheChat && !has(tokens, 'help') ? 3 : 1) &&
      (isPersonal || !tokens.some(({ coin, network }) => coin ?? network))
    );
  const isFragment = unread.length === 0 && (!draft.isWrite || values.size > 0);
  if (against === 0)
    return likeness >= 0.45 || (isFragment && (isPersonal || !/^(what is|who|tell)/i.test(text)));
  const support =
    evidence.filter(isTelling).length +
    Number(has(evidence, 'my', 'wallet', 'contract')) / 2 +
    Number(isOfAChain) +
    Number(isOurs);
  return values.has('evr_per_moment') || (likeness > 0.5 && (isOrder || support >= against));
}
