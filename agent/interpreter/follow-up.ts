import { has, isTelling, type Token } from '../language/tokens.js';
import type { Json, ToolCall } from '../protocol.js';
import type { Context } from './draft.js';
import { readAs, readingsOf, type Reading } from './reading.js';

/** The last request, which the next message may answer or vary. */
export interface Thread extends ToolCall {
  /** Whether it waits for an answer. */
  isOpen: boolean;
  asked: string[];
}

export const without = (args: Json, field: string | undefined): Json =>
  Object.fromEntries(Object.entries(args).filter(([name]) => name !== field));

/** The reading of a message by itself, if it asks for a tool in so many words. "5 nodes" does not. */
function ownRequest(tokens: Token[], context: Context): Reading | undefined {
  const [fresh] = readingsOf(tokens, context);
  const isLabel = (token: Token): boolean =>
    /^\s*[:=]/.test(context.message.slice(token.end)) ||
    fresh?.draft.beside(token, -1)?.kind === 'number';
  const speaks = fresh?.evidence.some((token) => isTelling(token) && !isLabel(token));
  return fresh && speaks && fresh.likeness > 0.5 ? fresh : undefined;
}

function goOn(thread: Thread, tokens: Token[], context: Context): Reading | undefined {
  const { name, args, asked, isOpen, subject } = thread;
  const listing = context.catalog.listings.get(name);
  const earlier = has(tokens, 'my') ? without(args, 'address') : args;
  const reading =
    listing && readAs(listing, tokens, { ...context, earlier, asked: asked[0], subject });
  if (!reading) return undefined;
  const { draft, unread, missing } = reading;
  const isChosen = isOpen && !subject && !!draft.subject && !has(tokens, 'check');
  const isNews = draft.values.size + draft.doubts.size > 0 || isChosen;
  const isAlien = unread.some(
    (token) => token.isOffTopic || token.kind !== 'word' || token.coin || token.currency,
  );
  if (isAlien || unread.length > 1 || !(isNews || has(tokens, 'again'))) return undefined;
  // A field that was in doubt stays so until it is answered.
  const isAnswered = (field: string): unknown =>
    draft.get(field) ?? (field === 'contractName' ? draft.get('contractAddress') : undefined);
  missing.push(
    ...asked.filter((field) => isAnswered(field) === undefined && !missing.includes(field)),
  );

  const own = ownRequest(tokens, context);
  if (isOpen) {
    const startsAnew =
      own &&
      (unread.length > 0 ||
        (own.unread.length === 0 && (own.missing.length === 0 || own.draft.tool !== draft.tool)));
    const isPlainAnswer =
      tokens.length === 1 ||
      draft.subject?.label === context.message ||
      (asked[0] === 'functionArgs' && !has(tokens, 'call', 'send', 'describe', 'balance'));
    return startsAnew && !isPlainAnswer ? undefined : reading;
  }
  // To repeat a payment for a fragment would be guessing.
  if (draft.isWrite && !draft.subject)
    return isNews && unread.length === 0 && has(tokens, 'instead') && !draft.field('userMessage')
      ? reading
      : undefined;
  const saysMore =
    draft.free(isTelling).some((token) => !unread.includes(token)) ||
    (has(tokens, 'address', 'contract') && !draft.values.has('address'));
  return own || saysMore ? undefined : reading;
}

/** An answer to a form, or the last request with other values: "and on Base?". */
export function readFollowUp(
  thread: Thread,
  tokens: Token[],
  context: Context,
): Reading | undefined {
  const same = goOn(thread, tokens, context);
  if (same ?? !(thread.args.to && tokens.some(({ coin }) => coin))) return same;
  // "5 USDC" turns a transfer of the network's coin into one of a token, and "1 ETH" turns it back.
  const name = thread.name === 'prepareTransaction' ? 'prepareTokenTransfer' : 'prepareTransaction';
  const asked = thread.asked.filter((field) => field !== 'token');
  return goOn({ ...thread, name, asked, args: without(thread.args, 'token') }, tokens, context);
}
