import type { Secret } from '../../core/index.js';
import { matches } from '../matches.js';
import { isPlaceholder, isPublicId, looksRandom } from '../shapes.js';

const URL_TAIL =
  /:\/\/(?:([^\s/?#"`<>\\]{1,600})@)?([^\s/?#"'`<>\\]{0,300})([^\s"'`<>\\)]{0,2000})/dg;
const PART = /([/?&;#])(?:([\w.-]{1,40})=)?([^/?&;#]+)/g;
const KEY_PARAMETER =
  /^(?:d?key|auth|sig|pass|pwd|jwt)$|(?:api|access|secret|private|auth)[_-]?key|(?:token|secret|password|signature|credential)$/i;
/** Elsewhere a random part of a path is more likely to name a document than to be a key. */
const KEYED_HOST =
  /rpc|node|infura|alchemy|ankr|chainstack|getblock|blastapi|tatum|tenderly|moralis|onledger|xahau|hooks\.slack|discord(?:app)?\.com|api\.telegram/i;
const STAND_IN = /^(?:pass(?:word)?|pwd?|bar|[a-z])$/i;

function* inUserInfo(userInfo: string, start: number): Iterable<Secret> {
  const colon = userInfo.indexOf(':');
  const password = colon < 0 ? '' : userInfo.slice(colon + 1);
  const user = colon < 0 ? userInfo : userInfo.slice(0, colon);
  const hasPassword = password !== '' && !isPlaceholder(password) && !STAND_IN.test(password);
  const isToken = looksRandom(user) && !isPlaceholder(user) && !isPublicId(user);
  const [kind, end] = ['a password in a URL', start + userInfo.length] as const;
  if (isToken || hasPassword) yield { kind, start: isToken ? start : start + colon + 1, end };
}

export function* urlCredentials(text: string): Iterable<Secret> {
  for (const { 1: userInfo, 2: host = '', 3: rest = '', indices } of matches(text, URL_TAIL)) {
    if (userInfo) yield* inUserInfo(userInfo, indices?.[1]?.[0] ?? 0);
    const isKeyedHost = KEYED_HOST.test(host) && !/nodejs/.test(host);
    for (const { 0: part, 1: mark, 2: name, 3: written = '', index } of matches(rest, PART)) {
      const value = written.replace(/[.,:\]}]{1,4}$/, '');
      const isKeyed = isKeyedHost || /^\/(?:v\d|api|rpc)$/.test(rest.slice(0, index));
      const isKey =
        name !== undefined && KEY_PARAMETER.test(name)
          ? value.length >= 6 && !(/^token$/i.test(name) && isPublicId(value))
          : isKeyed &&
            mark === '/' &&
            /^[\w:…-]{20,100}$/.test(value) &&
            looksRandom(value) &&
            !isPublicIn(rest, value);
      if (!isKey || isPlaceholder(value)) continue;
      const start = (indices?.[3]?.[0] ?? 0) + index + part.length - written.length;
      yield { kind: 'a key in a URL', start, end: start + value.length };
    }
  }
}

/** Some providers' keys have the form of a hash, but they stand under no word such as `tx`. */
const isPublicIn = (path: string, value: string): boolean =>
  isPublicId(value) &&
  (!/^[\da-f]+$/.test(value) ||
    /\/(?:tx|transaction|ledger|block|hash|commit|explorer)/.test(path));

const MIN_KEY_LENGTH = 8;
const ROUTE_WORD =
  /^(?:(?=.*[aeiouy])[a-z]{1,11}|[a-z]{1,4}|v\d[a-z]*\d?|[a-z]{0,8}\d{1,2}|\d{1,8})$/i;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Such as `ethereum-mainnet` or `v1beta`. */
const isRoute = (part: string): boolean =>
  !/key|secret|token|pass/i.test(part) &&
  !/[a-z][A-Z].*[a-z][A-Z]/.test(part) &&
  !looksRandom(part) &&
  part.split(/[-_.]/).every((word) => ROUTE_WORD.test(word));

/**
 * The parts of an endpoint's URL that may be credentials, as written and decoded. Stricter than
 * the search of free text: an endpoint names no document, so whatever is not a route is a key.
 */
export function credentialsInUrl(text: string): string[] {
  if (!text.includes('://') || !URL.canParse(text)) return [];
  const { username, password, pathname, search, hash } = new URL(text);
  const parts = matches(`${pathname}${search}${hash}`, PART)
    .filter(
      ({ 2: name = '', 3: value = '' }) =>
        KEY_PARAMETER.test(name) || (value.length >= MIN_KEY_LENGTH && !isRoute(value)),
    )
    .map(({ 3: value = '' }) => value);
  const user = password && isRoute(username) ? '' : username;
  const basic = username || password ? [`${decoded(username)}:${decoded(password)}`] : [];
  const written = [user, password, ...parts].filter((part) => part !== '');
  const encoded = basic.map((pair) => Buffer.from(pair).toString('base64'));
  return [...new Set([...written, ...written.map(decoded), ...encoded])];
}
