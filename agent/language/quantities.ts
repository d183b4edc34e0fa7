import { Decimal } from 'decimal.js';
import numbered from 'numbered';
import parseDuration from 'parse-duration';
import { is, join, type Token } from './tokens.js';

/** Wide enough for a uint256 with every decimal. */
export const Exact = Decimal.clone({ precision: 120 });

const HOUR = 3_600_000;
const SCALES = new Map(
  Object.entries({ k: 1e3, hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 }),
);
const ADVERBS = new Map(
  Object.entries({ hourly: 'hour', daily: 'day', weekly: 'week', monthly: 'month' }),
);

// Leases are quoted in months of 30 days, where the library has the calendar's average.
const [month, year] = [720 * HOUR, 8760 * HOUR];
Object.assign(parseDuration.unit, {
  month,
  mo: month,
  mth: month,
  year,
  yr: year,
  y: year,
  moment: HOUR,
});

/** The milliseconds in a unit of time. "5m" may as well be millions or months. */
export const lengthOf = (word = ''): number | undefined =>
  (/^(?!m$|us$|ns$)[a-z]+$/.test(word) && parseDuration(`1${word}`)) || undefined;

const unitOf = (token: Token | undefined): number | undefined => lengthOf(token?.raw.toLowerCase());

function readDigits(raw: string): Pick<Token, 'value' | 'hasDoubtfulSeparator'> {
  const [, sign, digits = '', exponent = ''] =
    /^([-−–] ?)?(.*?)(e[-+]?\d{1,2})?$/is.exec(raw) ?? [];
  const grouped = /^([1-9]\d{0,2}([\s.,_'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits);
  const isThreeDecimals = /^\d+\.\d\d[1-9]$/.test(digits);
  const plain =
    grouped && !isThreeDecimals
      ? `${grouped[1]?.replace(/\D/g, '')}.${grouped[3] ?? 0}`
      : digits.replace(',', '.');
  if (!/^\d*\.?\d+$/.test(plain) || /^[1-9]\d{0,2}\.\d\d0$/.test(digits)) return {};
  const value = new Exact(`${sign ? '-' : ''}${plain}${exponent}`);
  return { value, hasDoubtfulSeparator: /^[1-9]\d{0,2}[\s,]\d{3}$/.test(digits) };
}

const bare = (words: string): string => words.toLowerCase().replace(/\band\b|[^a-z]/g, '');

/** The library reads any words as some number, so only what it spells back the same counts. */
function readWords(words: string): Decimal | undefined {
  const number = numbered.parse(words);
  const isSame = Number.isFinite(number) && bare(numbered.stringify(number)) === bare(words);
  return isSame && !/^and\b|\band$/i.test(words) ? new Exact(number) : undefined;
}

function joinNumber(text: string, tokens: Token[], at: number): void {
  if (/^[A-Z]{2,}$/.test(tokens[at]?.raw ?? '') && tokens[at - 1]?.kind === 'number') return;
  const [before, first, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (first?.kind === 'number') return void Object.assign(first, readDigits(first.raw));
  const isArticle = /^an?$/.test(first?.word ?? '') && before?.word !== 'half';
  const counts = isArticle && (SCALES.has(next?.word ?? '') || (unitOf(next) ?? 0) > 1000);
  if (first && counts) return void Object.assign(first, { kind: 'number', value: new Exact(1) });
  for (let count = Math.min(8, tokens.length - at); count > 0; count--) {
    const run = tokens.slice(at, at + count);
    const value =
      run.every(({ kind }) => kind === 'word') && readWords(run.map(({ raw }) => raw).join(' '));
    // "The last one" counts nothing.
    const isPronoun =
      count === 1 &&
      first?.word === 'one' &&
      !(next?.coin ?? unitOf(next) ?? is(next, 'node', 'host'));
    if (value && !isPronoun)
      return void Object.assign(join(text, tokens, at, count), { kind: 'number', value });
  }
}

function joinDuration(text: string, tokens: Token[], at: number): void {
  const [token, next] = tokens.slice(at) as [Token, Token?];
  const [scale, unit] = [SCALES.get(next?.raw.toLowerCase() ?? ''), unitOf(next)];
  // In "nodes=3 moments=10", the word after the 3 is the next label.
  if ((!scale && !unit) || /^\s*=|^: ?\d/.test(text.slice(next?.end))) return;
  const value = token.value?.times(scale ?? unit ?? 1);
  const joined = Object.assign(join(text, tokens, at, 2), {
    kind: 'number',
    value,
    isDuration: !scale,
  });
  if (scale) return joinDuration(text, tokens, at);
  // "2 months and 15 days" is one duration, and "2 days and 3 days" is two.
  const from = tokens.findLastIndex(
    (each, index) => index < at && !is(each, 'and') && each.raw !== ',',
  );
  const longer = tokens[from];
  const longerUnit = lengthOf(/[a-z]+$/i.exec(longer?.raw ?? '')?.[0].toLowerCase()) ?? 0;
  if (!longer?.isDuration || !longer.value?.gt(0) || !value?.gt(0) || /^an? /i.test(joined.raw))
    return;
  if (longerUnit <= (unit ?? 0)) return;
  const sum = { kind: 'number', value: longer.value.plus(value), isDuration: true };
  Object.assign(join(text, tokens, from, at - from + 1), sum);
}

/** Moves "per day", "/h", "a month" and "daily" into the number that they follow. */
function takePeriod(tokens: Token[], at: number): void {
  const token = tokens[at] as Token;
  let next = at + 1;
  if (tokens[next]?.coin ?? tokens[next]?.currency) next++;
  for (;;) {
    const [first, second] = tokens.slice(next);
    const isPer = /^(per|\/|each|every|an?)$/.test(first?.word ?? '');
    const once = first?.isDuration && /^an? /i.test(first.raw) && !is(tokens[at + 1], 'node');
    const single = once ? first.value : lengthOf(ADVERBS.get(first?.word ?? ''));
    const period = single ?? (isPer && (second?.isDuration ? second.value : unitOf(second)));
    if (period && !token.per) token.per = new Exact(period);
    else if (!isPer || !is(second, 'node', 'host')) return;
    tokens.splice(next, single ? 1 : 2);
  }
}

/** Makes one token of each number, duration and rate, however it is written. */
export function joinQuantities(text: string, tokens: Token[]): void {
  for (let at = 0; at < tokens.length; at++) joinNumber(text, tokens, at);
  const isNumber = (token: Token): boolean => token.kind === 'number' && !token.isDuration;
  for (const step of [joinDuration.bind(null, text), takePeriod]) {
    for (const token of tokens.filter(isNumber)) {
      if (tokens.includes(token)) step(tokens, tokens.indexOf(token));
    }
  }
}
