import type { Secret } from '../core/index.js';
import { namedValues } from './kinds/named-values.js';
import { hexKeys, pemKeys } from './kinds/private-keys.js';
import { recoveryPhrases } from './kinds/recovery-phrase.js';
import { authorizations, serviceTokens } from './kinds/tokens.js';
import { urlCredentials } from './kinds/urls.js';
import { secretNumbers, xahauSeeds } from './kinds/xahau.js';

/** Each with the shortest text that can hold it. Where two overlap, the earlier gives the name. */
const KINDS: readonly (readonly [(text: string) => Iterable<Secret>, number])[] = [
  [xahauSeeds, 13],
  [secretNumbers, 48],
  [hexKeys, 17],
  [pemKeys, 40],
  [recoveryPhrases, 28],
  [serviceTokens, 20],
  [authorizations, 13],
  [urlCredentials, 8],
  [namedValues, 8],
];
// eslint-disable-next-line no-control-regex -- terminal colours
const ESCAPE = /\\\\?[nrt]|(?:\x1b|\\u001b)\[[\d;]{0,20}m/g;

/** Line ends in JSON, and colours, would hide where a word starts. Keeps offsets. */
const withoutEscapes = (text: string): string =>
  text.replace(ESCAPE, (found) => (found.endsWith('n') ? '\n' : ' ').padEnd(found.length));

/** In order of position, with no overlaps. Takes time in proportion to the text's length. */
export function findSecrets(text: string): Secret[] {
  if (text.length < 8) return [];
  const plain = withoutEscapes(text);
  const found = KINDS.flatMap(([find, shortest]) =>
    text.length < shortest ? [] : [...find(plain)],
  ).sort((a, b) => a.start - b.start);

  const merged: Secret[] = [];
  for (const secret of found) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
