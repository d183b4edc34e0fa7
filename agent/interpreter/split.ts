import type { Clause } from './clause.js';
import { is, type Token } from './tokens.js';
import { topicOf, type Request, type Topic } from './topics.js';

/** These take free text, so all that follows belongs to them. */
const OPEN_ENDED: readonly (Topic | undefined)[] = ['write', 'explainError', 'pattern', 'help'];

const isBreak = (token: Token): boolean =>
  is(token, 'and') || (token.kind === 'mark' && /[.,;?!&+\n]/.test(token.raw));

/** The parts of a message between its commas, stops and "and"s. */
export function cut(message: Clause): Clause[] {
  const starts = message.tokens.flatMap((token, index) =>
    index === 0 || isBreak(token) ? index : [],
  );
  return starts.map((start, index) => message.slice(start, starts[index + 1]));
}

/** "I just got paid" and "before I deploy" say why the person asks, not what. */
export function isBackground(clause: Clause): boolean {
  if (
    /^(before|after|since|because|prima|antes|avant|bevor|to (make|be|see|avoid))\b/.test(
      clause.opening,
    )
  )
    return !/ i (want|need)| id like| (show|check|tell|what)/.test(clause.opening);
  if (
    clause.tokens.find(({ kind }) => kind !== 'mark')?.kind === 'address' &&
    /^(just )?(paid|sent|owes)\b/.test(clause.opening)
  )
    return true;
  const isAboutThemselves =
    /^(i|im|ive|ill|we|someone|my \w+ (is|was|has|says|said|told|just|sent|paid|\w+ed))\b/.test(
      clause.opening,
    );
  const asks = clause.has('want', 'show') || clause.hasWord('wonder', 'wondering', 'curious');
  return isAboutThemselves && (!asks || clause.hasWord('later', 'soon', 'buy'));
}

export const isWholeTransfer = (clause: Clause): boolean =>
  !!clause.first('number') && !!clause.first('address', 'ens');

export const withoutBackground = (clause: Clause): Clause =>
  clause.without(
    cut(clause)
      .filter(isBackground)
      .flatMap(({ tokens }) => tokens),
  );

/** Whether a piece only adds to the request before it, as "and send 1 ETH" does to a call. */
function continues(earlier: Request, { topic, clause }: Request): boolean {
  if (topic === undefined || earlier.topic === undefined || OPEN_ENDED.includes(earlier.topic))
    return true;
  // "…, is it confirmed?" goes on about the same thing.
  if (topic === 'help' && /^(is|was|did|does) (it|that)\b/.test(clause.opening)) return true;
  if (earlier.topic === 'call') {
    return (
      ['send', 'price', 'describe', 'address'].includes(topic) &&
      !clause.has('show', 'describe') &&
      !(clause.has('send') && isWholeTransfer(clause))
    );
  }
  if (earlier.topic === 'send') {
    if (topic === 'send')
      return !(isWholeTransfer(earlier.clause) && clause.first('number', 'address', 'ens'));
    return (
      ['address', 'price'].includes(topic) &&
      !clause.has('show', 'what') &&
      !!clause.first('number', 'address')
    );
  }
  // "This address: 0x…, what is its balance?" and "the gas: is it expensive?" ask one thing.
  if (topic === 'address' && clause.first('address', 'hex', 'ens')) return true;
  if (topic === 'price' && clause.coins.length === 0 && !clause.has('money')) return true;
  const isOneLookUp = [earlier.topic, topic].every((each) =>
    ['details', 'someTransaction', 'pastFee'].includes(each),
  );
  return isOneLookUp || topic === earlier.topic;
}

/** The requests in one message, in order. A message with no topic gives one request with none. */
export function splitRequests(message: Clause, known: readonly string[]): Request[] {
  const pieces = cut(message).map((clause) => ({ clause, topic: topicOf(clause, known) }));
  const labelsAnAddress = ({ topic, clause }: Request): boolean =>
    topic === 'address' && !!clause.first('address', 'hex') && !clause.has('show', 'what');
  const isAside = (piece: Request): boolean =>
    (isBackground(piece.clause) && piece.topic !== 'details') || labelsAnAddress(piece);
  const hasAsk = pieces.some((piece) => piece.topic && !isAside(piece));
  const requests: Request[] = [];
  for (const piece of pieces) {
    const request = hasAsk && isAside(piece) ? { clause: piece.clause } : piece;
    const earlier = requests.at(-1);
    if (earlier && continues(earlier, request)) {
      earlier.clause = earlier.clause.join(request.clause);
      earlier.topic ??= (request as Request).topic;
    } else {
      requests.push(request);
    }
  }
  const whole = topicOf(message, known);
  const asksHow = whole === 'help' && requests.some(({ topic }) => topic === 'help');
  if (requests.length > 1 && !asksHow) return requests;
  const asked = requests[0]?.topic;
  const hasAside = hasAsk && pieces.some(isAside);
  return [{ clause: message, topic: hasAside && !asksHow ? asked : (whole ?? asked) }];
}
