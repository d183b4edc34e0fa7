import type { Secret } from '../core/index.js';
import { namedValues } from './kinds/named-values.js';
import { hexKeys, pemKeys } from './kinds/private-keys.js';
import { recoveryPhrases } from './kinds/recovery-phrase.js';
import { authorizations, serviceTokens } from './kinds/tokens.js';
import { urlCredentials } from './kinds/urls.js';
import { secretNumbers, xahauSeeds } from './kinds/xahau.js';

/** Where two start together, the earlier gives the name. */
const KINDS = [
  xahauSeeds,
  secretNumbers,
  hexKeys,
  pemKeys,
  recoveryPhrases,
  serviceTokens,
  authorizations,
  urlCredentials,
  namedValues,
];
/** Most texts in a result are a field's name, or one word. */
const TOO_PLAIN = /^(?:[^]{0,7}|[\w-]{0,19})$/;
// eslint-disable-next-line no-control-regex -- terminal colours
const ESCAPE = /\\\\?[nrt]|(?:\x1b|\\u001b)\[[\d;]{0,20}m/g;

/** Line ends in JSON, and colours, would hide where a word starts. Keeps offsets. */
const withoutEscapes = (text: string): string =>
  text.replace(ESCAPE, (found) => (found.endsWith('n') ? '\n' : ' ').padEnd(found.length));

/** In order of position, with no overlaps. Takes time in proportion to the text's length. */
export function findSecrets(text: string): Secret[] {
  if (TOO_PLAIN.test(text)) return [];
  const plain = withoutEscapes(text);
  const found: Secret[] = [];
  for (const find of KINDS) for (const secret of find(plain)) found.push(secret);
  found.sort((a, b) => a.start - b.start);

  const merged: Secret[] = [];
  for (const secret of found) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}
