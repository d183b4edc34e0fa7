import { ENGLISH } from '../language/spelling.js';
import { has, isTelling, type Token } from '../language/tokens.js';
import { freeTextField } from './fill/fill.js';
import type { Reading } from './reading.js';

const OURS = 'solidity evernode dapp xahau evdevkit hpdevkit  determinism host'.split(' ');
const SETTING = /\b(?:in|on|of|for|with|to|at|from) (?:my|the|an?|this|our) (?:\w+ )?$/i;

/** A slip or slang says less than a real word does, and "in my drawer" sets the scene elsewhere. */
function strangenessOf(
  { word, raw, start, isUnknown, country, isName, isOtherNetwork }: Token,
  message: string,
): number {
  if (!isUnknown && !country && !isName && !isOtherNetwork) return 0;
  if (/\baudit $/i.test(message.slice(0, start)) && isName) return 1;
  if (SETTING.test(message.slice(0, start))) return 2.5;
  return ENGLISH.has(word) || /^\p{Lu}/u.test(raw) ? 1.5 : 0.5;
}

/** A request is on topic if more of it speaks for a tool than is foreign to them all. */
export function isOnTopic({ draft, unread, likeness, evidence }: Reading): boolean {
  const { tokens, tool, checks, context } = draft;
  if (tokens.some(({ kind }) => ['address', 'hash', 'hex', 'xahau', 'ens'].includes(kind)))
    return true;
  if (
    draft.values.has('functionName') &&
    (draft.values.has('contractName') || has(tokens, 'contract'))
  )
    return true;
  const isOurs = has(tokens, ...OURS) || /smart.?contract/i.test(context.message);
  const isOrder = (isOurs || draft.values.has('template')) && has(tokens, 'create', 'write', 'want') && !has(tokens, 'how');
  if (freeTextField(draft))
    return likeness > 0.8 && (isOrder || !tokens.some(({ isEveryday }) => isEveryday));
  const strange = checks.length > 0 ? tokens : unread;
  // A sum of coins may be for "my sister".
  const isSum = draft.values.has('amount') && tokens.some(({ coin }) => coin);
  if (strange.filter(({ isOffTopic }) => isOffTopic).length > (isSum ? 1 : 0)) return false;
  const against = strange.reduce((sum, token) => sum + strangenessOf(token, context.message), 0);
  const values = tokens.filter(({ network, coin }) => network ?? coin).length;
  const isPersonal =
    isOurs || has(tokens, 'you', 'my', 'it', 'system', 'support') || /\bi\b/i.test(context.message);
  // "How does Bitcoin work?" asks for a lesson.
  if (tool.name === 'help')
    return (
      against <= (has(tokens, 'system', 'support', 'you') && !has(tokens, 'help') ? 3 : 0.5) &&
      (isPersonal || values === 0)
    );
  // Money for money, or coin for coin, is an exchange.
  if (
    draft.field('crypto') &&
    !draft.get('crypto') &&
    !/^\W*(and|what about|in)\b/i.test(context.message) &&
    tokens.filter(({ coin, currency }) => coin ?? currency).length > 1
  )
    return false;
  const isPlain =
    unread.length === 0 &&
    (!draft.isWrite || draft.values.size > 0) &&
    (isPersonal || !/^\W*(what is|who|tell)/i.test(context.message));
  if (against === 0) return isPlain || likeness >= 0.45;
  const support =
    evidence.filter(isTelling).length +
    (has(evidence, 'my', 'wallet', 'contract') ? 0.5 : 0) +
    Math.min(values, 1) +
    (isOurs ? 1 : 0);
  return likeness > 0.5 && (isOrder || support >= against);
}
