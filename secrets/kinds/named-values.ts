import type { Secret } from '../../core/index.js';
import { matches } from '../matches.js';
import { isPlaceholder, isPublicId, looksRandom } from '../shapes.js';
import { GENESIS_SEED } from './xahau.js';

const KEYWORD = 'pass(?:word|wd|phrase)?|pwd|secret|key|token|mnemonic|seed|phrase|auth|numbers';
const SUFFIX = String.raw`(?:[_-]?(?:hex|base64|b64|value|\d{1,2}))?`;
/** The end of a name, and what gives it a value: `=`, `:`, a comparison, a default or a space. */
const ASSIGNMENT = new RegExp(
  String.raw`(${KEYWORD})${SUFFIX}(?![\w$])(\\*["'\x60]?\]?[ \t]{0,20}(?::[ \t]?string[ \t]?=|[=!]==?|=>|:=|[:=]|\|\||\?\?)(?:[ \t]{0,20}|\s{1,40}(?=["'\x60]))(?![ \t])| is:? | )`,
  'gi',
);
const QUOTED = /(?:"((?:[^"\\\n]|\\.){1,2000})|'((?:[^'\\\n]|\\.){1,2000})|`([^`]{1,2000}))/dy;
const ESCAPED_QUOTED = /\\+["']([^"'\\\n]{1,2000})/dy;
const BARE = /([^\s"'`\\,;&<>(){}[\]]{1,500})/dy;
const NUMBERS =
  /(?:[\w.]{1,20}\(|new \w{1,20}\()?\[?\s*((?:(?:\d{1,3},\s*){31,64}\d{1,3})|(?:["']?\d{6}["']?[\s,-]{1,20}){7}["']?\d{6}["']?)/dy;

const PASSWORD = /(?:pass(?:word|wd|phrase)|(?<=[a-z] )(?:pass|pwd))$/;
const PHRASE = /(?:mnemonic(?: phrase)?|(?:seed|recovery|secret) ?phrase)$/;
const CREDENTIAL =
  /(?:secret|secret ?numbers|(?:api|access|secret|priv|private|signing|encryption|master|auth|license) ?key|(?:api|access|auth|bearer|bot|refresh|session|npm|github|mcp) ?token|^auth)$/;
/** Also the names of ordinary things, so the value has to look like a key. */
const LOOSE = /(?:token|(?:wallet|account|family|master) ?seed)$/;
const ABOUT_A_SECRET =
  /(?:^| )(?:is|has|no|bad|invalid|missing|wrong|incorrect|err|error|show|hide|forgot|reset|confirm|enter|old|next|page|public)(?= )/;
const NAMES_A_SECRET = /pass|pwd|secret|key|token|mnemonic|seed|phrase|credential|auth/i;
const CODE_WORD =
  /^(?:string|number|boolean|object|function|undefined|null|true|false|none|unknown|required|optional|bytes\d*|u?int\d*(?:array)?|buffer|base\d\d|utf-?8|sha-?\d+|ed25519|secp256k1|await|typeof|this|void)$/i;
const FILE_OR_URL =
  /^(?:\.{0,2}\/[\w.-]+\/|\.\.?\/|~\/|[a-z]+:\/\/)|\.(?:json|pem|key|txt|[cm]?js)$/i;

/** `walletPrivateKey` and `WALLET_PRIVATE_KEY` as `wallet private key`. */
const inWords = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .trim()
    .toLowerCase();

/** `password: 'password'` and `API_KEY: 'x-api-key'` give a field's name, not its value. */
const isFieldName = (value: string): boolean =>
  NAMES_A_SECRET.test(value) && /^[A-Za-z_ ./:#-]+\d?$/.test(value);

function isSecretValue(name: string, value: string): boolean {
  if (isPlaceholder(value) || CODE_WORD.test(value) || FILE_OR_URL.test(value)) return false;
  if (value === GENESIS_SEED || /^(?:(?:0x)?0+|0x[\da-f]{8}|[~^]\d+\.[\d.]+)$/.test(value))
    return false;
  if (PHRASE.test(name)) return value.split(/\s+/).length >= 12 && !/[.!?:]/.test(value);
  if (/\s/.test(value))
    return (
      PASSWORD.test(name) &&
      /^[a-z\d]+(?: [a-z\d]+){2,}$/.test(value) &&
      !NAMES_A_SECRET.test(value) &&
      !/\b(?:the|must|is|be|not|of|to)\b/.test(value)
    );
  if (PASSWORD.test(name)) return value.length >= 4 && !isFieldName(value);
  if (CREDENTIAL.test(name)) {
    return value.length >= (/^[a-z]+$/i.test(value) ? 10 : 6) && !isFieldName(value);
  }
  return value.length >= 16 && looksRandom(value) && !isPublicId(value.replace(/^\w+(?=0x)/, ''));
}

/** Without quotes, a value is as likely to be code (`secret = options.secret`) or a sentence. */
function isLiteral(value: string, next: string, isSetting: boolean): boolean {
  if (/[([]/.test(next) || /^[!=+|?:~-]|^(?:\d{1,5}|0x[\da-f]{1,8})$/.test(value)) return false;
  if (/^[A-Za-z_$][\w$]*(?:\??\.#?[A-Za-z_$][\w$]*)+[!.]?$/.test(value)) return false;
  if (/^[\w$.]+[=?|+*:]/.test(value) && !isSetting && !/^[\w+/]+={1,2}$/.test(value)) return false;
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value)) return false;
  if (!isSetting && /^[a-z]+\d*(?:[A-Z][a-z]+\d?)+$/.test(value)) return false;
  return isSetting || looksRandom(value) || (/\d/.test(value) && !/^[_$]|\$\d|_\d$/.test(value));
}

function valueAt(text: string, at: number, pattern: RegExp): [number, number] | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.indices?.slice(1).find(Boolean);
}

/** Values that only their name gives away: passwords, API keys and the like. */
export function* namedValues(text: string): Iterable<Secret> {
  let reached = 0;
  for (const { 0: found, 1: keyword = '', 2: link = '', index } of matches(text, ASSIGNMENT)) {
    if (index < reached) continue;
    let from = index;
    while (from > index - 60 && /[\w-]/.test(text[from - 1] ?? '')) from--;
    const written = text.slice(from, index) + keyword;
    const isFlag = written.startsWith('--');
    const isProse = link.startsWith(' is');
    if (link === ' ' && !isFlag) continue;
    const spaced = /(?:api|private|secret|access|seed|recovery) $/i.exec(
      text.slice(Math.max(0, from - 9), from),
    );
    const name = inWords((spaced?.[0] ?? '') + written);
    const isNamed = [PASSWORD, PHRASE, CREDENTIAL, LOOSE].some((names) => names.test(name));
    if (!isNamed || ABOUT_A_SECRET.test(name)) continue;

    const at = index + found.length;
    const numbers = CREDENTIAL.test(name) ? valueAt(text, at, NUMBERS) : undefined;
    const quoted = valueAt(text, at, QUOTED) ?? valueAt(text, at, ESCAPED_QUOTED);
    const [start, end] = numbers ?? quoted ?? valueAt(text, at, BARE) ?? [at, at];
    const value = text.slice(start, end);
    // As in .env, .npmrc, a command line or a query.
    const isSetting =
      isFlag || (link === '=' && (!/[a-z]/.test(written) || /[?&:]/.test(text[from - 1] ?? '')));
    const isValue = quoted
      ? !/^\s*[+,;)]|\+\s*$/.test(value)
      : isLiteral(value, text[end] ?? '', isSetting && !isProse);
    if (!numbers && !(isValue && isSecretValue(name, value))) continue;
    reached = end;
    yield { kind: PASSWORD.test(name) ? 'a password' : 'a value named as a secret', start, end };
  }
}
