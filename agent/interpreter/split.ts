import { is, type Token } from '../language/tokens.js';
import type { Context } from './draft.js';
import { costOf, readingsOf, type Reading } from './reading.js';

/** A longer message is read as one request. */
const MAX_TOKENS = 80;
const GLUE = ['my', 'it', 'on', 'to', 'and', 'with', 'you', 'wallet', 'network'];

const isBreak = (token: Token): boolean => is(token, 'and') || /^[,;.?!\n]$/.test(token.raw);
const total = (readings: Reading[]): number =>
  readings.reduce((sum, each) => sum + costOf(each), 0);

/** Whether a part of a message asks for its tool in so many words, or has all that the tool takes. */
function standsAlone({ draft, likeness }: Reading): boolean {
  return (
    likeness >= 0.6 &&
    draft.tool.name !== 'help' &&
    (draft.values.size > 1 || draft.tokens.some(({ term }) => term && !GLUE.includes(term)))
  );
}

/** The requests of a message. It is cut at an "and" or a stop only where the parts read better. */
export function splitRequests(tokens: readonly Token[], context: Context): Reading[] {
  const known = new Map<number, Reading[]>();
  const read = (start: number, end?: number): Reading[] =>
    readingsOf(tokens.slice(start, end), context).slice(0, 1);

  function readFrom(start: number): Reading[] {
    let best = known.get(start) ?? read(start);
    if (known.has(start)) return best;
    for (let at = start + 1; at < tokens.length - 1; at++) {
      const [head] = isBreak(tokens[at] as Token) ? read(start, at) : [];
      const rest = head && standsAlone(head) ? readFrom(at + 1) : [];
      if (!head || rest.length === 0 || !rest.every(standsAlone)) continue;
      const parts = [head, ...rest];
      const isHalved =
        head.draft.tool === rest[0]?.draft.tool && head.missing.length + rest[0].missing.length > 0;
      if (isHalved) continue;
      const isAsGood =
        best.length === 1 &&
        total(parts) === 0 &&
        head.draft.tool !== rest[0]?.draft.tool &&
        !best[0]?.draft.freeText &&
        head.likeness > 0.8 &&
        !(head.draft.tool.name === 'showAddress' && head.draft.values.size > 0) &&
        parts.every(({ missing }) => missing.length === 0);
      if (total(parts) < total(best) || isAsGood) best = parts;
    }
    known.set(start, best);
    return best;
  }
  return tokens.length > MAX_TOKENS ? read(0) : readFrom(0);
}
