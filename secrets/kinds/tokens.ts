import type { Secret } from '../../core/index.js';
import { libraries } from '../load-libraries.js';
import { matches } from '../matches.js';
import { isPlaceholder, isPublicId, looksRandom } from '../shapes.js';

const HEADER =
  /\b(?:(authorization\\*["']?\]?[ \t]?(?:[:=]|(?<=["']),)[ \t]?\\*["'`]?(?:(?:bearer|basic|token|bot) +)?)|bearer +)([\w.~+/-]{6,4000}={0,2})/gi;

const CURL_LOGIN = /\bcurl .{0,200}?(?:-u|--user) ["']?[^\s:]{1,80}:([^\s"']{4,200})/g;

export function* authorizations(text: string): Iterable<Secret> {
  for (const { 0: found, 1: password = '', index } of matches(text, CURL_LOGIN)) {
    const end = index + found.length;
    if (!isPlaceholder(password)) yield { kind: 'a password', start: end - password.length, end };
  }
  for (const { 0: found, 1: header, 2: value = '', index } of matches(text, HEADER)) {
    const hasScheme = header?.endsWith(' ') === true && /[a-z] +$/i.test(header);
    const isWord = /^[A-Za-z][a-z_.]*(?:[A-Z][a-z_.]+)*$|^[A-Z_]+$/.test(value);
    const isToken =
      looksRandom(value) ||
      (hasScheme ? value.length >= 12 || !isWord : !isWord && /\d/.test(value));
    if (!isToken || isPlaceholder(value)) continue;
    const end = index + found.length;
    yield { kind: 'an access token', start: end - value.length, end };
  }
}

// Bounded, as every count here is: V8 takes stack for each repeat.
const LONG_WORD = /(?<![\w.+/-])[\w.+/-]{20,4000}(?![\w.+/-])={0,2}/g;
/** Common ones that secretlint's preset lacks: JWT, Google, Stripe, `sk-…`, BIP-32. */
const MORE_TOKENS =
  /\b(?:eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{16,}|sk-(?=[\w-]{0,40}\d)[\w-]{20,}|[xyzt]prv[1-9A-HJ-NP-Za-km-z]{100,})/g;

type Rule = ReturnType<typeof libraries>['rules'][number];
type Handlers = { file?(source: object): unknown };

let reported: (readonly number[])[] = [];
let scanners: Handlers[] | undefined;

/** secretlint's own runner is asynchronous, though its rules for text are not. */
function createScanner(rule: Rule): Handlers {
  const context = {
    createTranslator: () => () => undefined,
    report: ({ range }: { range: readonly number[] }) => reported.push(range),
  };
  return rule.create(context, { enableIDScanRule: true }) as Handlers;
}

function runSecretlint(content: string): (readonly number[])[] {
  // Not its filter rule: a comment in the text must not be able to turn masking off.
  scanners ??= libraries()
    .rules.filter(({ meta }) => meta.type === 'scanner')
    .map(createScanner);
  reported = [];
  for (const scanner of scanners) scanner.file?.({ content, ext: '' });
  return reported;
}

const mayBeToken = (word: string): boolean =>
  !/^(?:0x)?[\da-f-]+\.?$/i.test(word) &&
  !isPublicId(word) &&
  (/[A-Za-z\d]{16}/.test(word) || looksRandom(word));

/** Services' tokens, known by their form. The rules see only the few words that could be one. */
export function* serviceTokens(text: string): Iterable<Secret> {
  const words = matches(text, LONG_WORD).filter(([word]) => mayBeToken(word));
  if (words.length === 0) return;
  const content = words.map(([word]) => word).join('\n');
  const ranges = [
    ...runSecretlint(content),
    ...matches(content, MORE_TOKENS).map(({ 0: found, index }) => [index, index + found.length]),
  ].sort(([a = 0], [b = 0]) => a - b);

  let offset = 0;
  let next = 0;
  for (const { 0: word, index } of words) {
    for (; (ranges[next]?.[0] ?? Infinity) < offset + word.length; next++) {
      const [from = 0, to = 0] = ranges[next] ?? [];
      // Some rules stop short of a token's end.
      const rest = /^[\w-]*/.exec(word.slice(to - offset))?.[0] ?? '';
      const [start, end] = [index + from - offset, index + to - offset + rest.length];
      yield { kind: 'an access token', start, end };
    }
    offset += word.length + 1;
  }
}
