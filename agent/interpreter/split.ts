import type { Clause } from './clause.js';
import { is, type Token } from './tokens.js';
import { topicOf, type Request, type Topic } from './topics.js';

/** These take free text, so all that follows belongs to them. */
const OPEN_ENDED: readonly (Topic | undefined)[] = ['write', 'explainError', 'pattern', 'help'];

const isBreak = (token: Token): boolean =>
  is(token, 'and') || (token.kind === 'mark' && /[.,;?!&+\n]/.test(token.raw));

function cut(message: Clause): Clause[] {
  const starts = message.tokens.flatMap((token, index) =>
    index === 0 || isBreak(token) ? index : [],
  );
  return starts.map((start, index) => message.slice(start, starts[index + 1]));
}

const isWholeTransfer = (clause: Clause): boolean =>
  !!clause.first('number') && !!clause.first('address', 'ens');

/** Whether a piece only adds to the request before it, as "and send 1 ETH" does to a call. */
function continues(earlier: Request, { topic, clause }: Request): boolean {
  if (topic === undefined || earlier.topic === undefined || OPEN_ENDED.includes(earlier.topic))
    return true;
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
  const isOneLookUp = [earlier.topic, topic].every((each) =>
    ['details', 'someTransaction', 'pastFee'].includes(each),
  );
  return isOneLookUp || topic === earlier.topic;
}

/** The requests in one message, in order. A message with no topic gives one request with none. */
export function splitRequests(message: Clause, known: readonly string[]): Request[] {
  const whole = topicOf(message, known);
  const requests: Request[] = [];
  for (const clause of cut(message)) {
    const request = { clause, topic: topicOf(clause, known) };
    const earlier = requests.at(-1);
    if (earlier && continues(earlier, request)) {
      earlier.clause = earlier.clause.join(clause);
      earlier.topic ??= request.topic;
    } else {
      requests.push(request);
    }
  }
  const isOne =
    requests.length < 2 || (whole === 'help' && requests.some(({ topic }) => topic === 'help'));
  return isOne ? [{ clause: message, topic: whole ?? requests[0]?.topic }] : requests;
}
