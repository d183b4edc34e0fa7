import type { Secret } from '../../core/index.js';
import { matches } from '../matches.js';
import { isSecretValue, kindOfName, type NameKind } from './names.js';
import { looksRandom } from '../shapes.js';

const KEYWORD =
  'pass(?:word|wd|phrase)?|pwd|secret|key|token|mnemonic|seed|phrase|auth|numbers|session';
const ENCODING = String.raw`[_-]?(?:hex|base64|b64|value|\d{1,2})`;
const QUOTE = String.raw`["'\x60]`;
const OPERATOR = String.raw`:[ \t]?string[ \t]?=|[=!]==?|=>|:=|[:=]|\|\||\?\?`;
const ASSIGNS = String.raw`\\{0,7}${QUOTE}?\]?[ \t]{0,20}(?:${OPERATOR})(?:[ \t]{0,20}|\s{1,40}(?=${QUOTE}))(?![ \t])`;
const PASSES = String.raw`(?:\(|${QUOTE}, ?)(?=${QUOTE})`;
/** A name's keyword, any words after it, and what links the name to a value. */
const NAME_AND_LINK = new RegExp(
  String.raw`(${KEYWORD})(?:${ENCODING}|((?:_[a-z\d]{1,12}){1,2}))?(?![\w$])(${ASSIGNS}|(${PASSES})| is:? | )`,
  'gi',
);
const QUOTED = /(?:"((?:[^"\\\n]|\\.){1,2000})|'((?:[^'\\\n]|\\.){1,2000})|`([^`]{1,2000}))/dy;
const ESCAPED_QUOTED = /\\{1,7}["']([^"'\\\n]{1,2000})/dy;
const BARE = /([^\s"'`\\,;&<>(){}[\]]{1,500})/dy;
/** A key's bytes, or secret numbers whatever their check digits. */
const NUMBERS =
  /(?:[\w.]{1,20}\(|new \w{1,20}\()?\[?\s{0,40}((?:\d{1,3},\s{0,40}){31,64}\d{1,3}|(?:["']?\d{6}["']?[\s,-]{1,20}){7}["']?\d{6}["']?)/dy;

interface Assignment {
  /** Where the name starts. */
  from: number;
  written: string;
  link: string;
  kind: NameKind;
}

/** As in .env, .npmrc, YAML, a log, a command line or a query, where a bare word is a value. */
function isSetting(text: string, { from, written, link, kind }: Assignment, end: number): boolean {
  const before = text.slice(Math.max(0, from - 40), from);
  const after = text.slice(end, end + 1);
  if (written.startsWith('--')) return true;
  if (link === '=') {
    const standsAlone = !before.endsWith('.') && /^\s?$/.test(after);
    return standsAlone || !/[a-z]/.test(written) || /[?&:]$/.test(before);
  }
  const isWholeLine = /(?:^|[^,{\s]\s*\n)[ \t]*$/.test(before) && /^[\r\n]?$/.test(after);
  return link === ': ' && kind === 'password' && isWholeLine;
}

/** Without quotes, a value is as likely to be code (`secret = options.secret`) or a sentence. */
function isLiteral(value: string, next: string, isInSetting: boolean): boolean {
  if (/[([]/.test(next) || /^[!=+|?:~-]|^(?:\d{1,5}|0x[\da-f]{1,8})$/.test(value)) return false;
  if (/^[A-Za-z_$][\w$]*(?:\??\.#?[A-Za-z_$][\w$]*)+[!.]?$/.test(value)) return false;
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value)) return false;
  if (isInSetting) return true;
  const isExpression = /^[\w$.]+[=?|+*:]/.test(value) && !/^[\w+/]+={1,2}$/.test(value);
  if (isExpression || /^[a-z]+\d*(?:[A-Z][a-z]+\d?)+$/.test(value)) return false;
  return looksRandom(value) || (/\d/.test(value) && !/^[_$]|\$\d|_\d$/.test(value));
}

function spanAt(text: string, at: number, pattern: RegExp): [number, number] | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.indices?.slice(1).find(Boolean);
}

function secretAt(text: string, at: number, assignment: Assignment): [number, number] | undefined {
  const numbers = assignment.kind === 'credential' ? spanAt(text, at, NUMBERS) : undefined;
  if (numbers) return numbers;
  const quoted = spanAt(text, at, QUOTED) ?? spanAt(text, at, ESCAPED_QUOTED);
  const [start, end] = quoted ?? spanAt(text, at, BARE) ?? [at, at];
  const value = text.slice(start, end);
  // In `'password: ' + name + ' is wrong'` the quote ends a string.
  const isValue = quoted
    ? !/^\s*[+,;)]|\+\s?$/.test(value)
    : isLiteral(value, text[end] ?? '', isSetting(text, assignment, end));
  return isValue && isSecretValue(assignment.kind, value) ? [start, end] : undefined;
}

/** Values that only their name gives away: passwords, API keys and the like. */
export function* namedValues(text: string): Iterable<Secret> {
  let reached = 0;
  for (const match of matches(text, NAME_AND_LINK)) {
    const { 0: found, 1: keyword = '', 2: suffix, 3: link = '', 4: passes, index } = match;
    if (index < reached) continue;
    let from = index;
    while (from > index - 60 && /[\w-]/.test(text[from - 1] ?? '')) from--;
    const written = text.slice(from, index) + keyword;
    if (link === ' ' && !written.startsWith('--')) continue;
    const [spaced = ''] =
      /(?:api|private|secret|access|seed|recovery) $/i.exec(
        text.slice(Math.max(0, from - 9), from),
      ) ?? [];
    const named = kindOfName(spaced + written, suffix);
    if (!named) continue;

    const kind = passes ? 'loose' : named;
    const span = secretAt(text, index + found.length, { from, written, link, kind });
    if (!span) continue;
    const [start, end] = span;
    reached = end;
    yield { kind: kind === 'password' ? 'a password' : 'a value named as a secret', start, end };
  }
}
