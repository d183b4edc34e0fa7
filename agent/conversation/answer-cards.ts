import { readAnswer } from '../answer.js';
import type { Entry } from '../protocol.js';
import { readCancellation } from './cancellation.js';
import type { Cards } from './cards.js';
import type { Transcript } from './transcript.js';

const hasLapsed = (entry: Entry): boolean =>
  entry.kind === 'card' && ['expired', 'void'].includes(entry.card.state);

interface Settled {
  hasCancelled: boolean;
}

function cancelNamed(message: string, cards: Cards, transcript: Transcript): Settled | undefined {
  const cancellation = readCancellation(message);
  const open = cards.openCards();
  const meant = cancellation?.pick(open) ?? [];
  if (!cancellation?.isOfATransaction && meant.length === 0) return undefined;
  const titles = (meant.length > 0 ? meant : open).map(({ title }) => title).join('; ');
  cards.close('cancelled', (card) => meant.includes(card));
  if (meant.length > 0) transcript.say(`Cancelled, and not sent: ${titles}.`);
  else if (open.length > 0)
    transcript.say(`No open card fits that, so I cancelled nothing. Still open: ${titles}.`);
  else
    transcript.say(
      'No card is open, so I cancelled nothing. Only your wallet can replace a transaction that it has sent.',
    );
  return { hasCancelled: meant.length > 0 };
}

/**
 * Deals with a message if it is a plain yes or no to a card, or cancels one. A yes counts only for
 * a card of the last reply: after that, it may be the answer to something else.
 */
export function answerCards(
  message: string,
  lastReply: readonly Entry[],
  cards: Cards,
  transcript: Transcript,
): Settled | undefined {
  const open = cards.open();
  const fresh = lastReply.filter(({ id }) => open.includes(id));
  const answer = readAnswer(message);
  const last = lastReply.at(-1);
  const wasAsked =
    last?.kind === 'question' ||
    last?.kind === 'form' ||
    (last?.kind === 'reply' && last.text.trimEnd().endsWith('?'));
  if (answer === 'no' && open.length > 0 && (fresh.length > 0 || !wasAsked)) {
    cards.close('cancelled');
    transcript.say('Cancelled. Nothing was sent.');
    return { hasCancelled: true };
  }
  if (!answer) return cancelNamed(message, cards, transcript);
  if (answer === 'no') return undefined;
  const [card, ...others] = fresh;
  if (card && others.length === 0) transcript.emit({ type: 'confirm', id: card.id });
  else if (card) transcript.say('There is more than one card. Use the Confirm button of each.');
  else if (lastReply.some(hasLapsed))
    transcript.say('That card is no longer open. Ask again for a new one.');
  else if (open.length > 0 && !wasAsked)
    transcript.say('To confirm an earlier card, use its Confirm button.');
  else return undefined;
  return { hasCancelled: false };
}
