import type { Decimal } from 'decimal.js';
import { termsOfName } from '../../language/lexicon.js';
import { Exact, lengthOf } from '../../language/quantities.js';
import { is, type Token } from '../../language/tokens.js';
import type { Draft, Field } from '../draft.js';

/** Other words for a field, by its name. */
const ALIASES: Record<string, string[] | undefined> = {
  nodes: ['host', 'cluster'],
  cluster_size: ['node'],
  evr_per_moment: ['rate', 'price'],
  max_evr_per_moment: ['rate', 'price'],
  limit_drops: ['xah', 'most'],
};
const DROPS_PER_XAH = 1e6;

const isNumeric = ({ type, anyOf = [] }: Field): boolean =>
  type === 'number' || type === 'integer' || anyOf.some(isNumeric);

/** `roundtime_ms` is in milliseconds, and `evr_per_moment` is for an hour. */
const timeUnitOf = (name: string): number | undefined =>
  lengthOf(
    name
      .split(/_|(?=[A-Z])/)
      .at(-1)
      ?.toLowerCase(),
  );
const isRate = (name: string): boolean => name.includes('_per_');

/** Why a number cannot be used, if it cannot. Only money has three decimals often enough to ask. */
export function faultOf(
  { raw, value, hasDoubtfulSeparator }: Token,
  isMoney: boolean,
): string | undefined {
  if (value?.isNegative()) return `"${raw}" is negative, and it cannot be less than zero.`;
  if (!value || (isMoney && hasDoubtfulSeparator))
    return `"${raw}" can be read in more than one way.`;
  return undefined;
}

function chooseField(draft: Draft, number: Token, numeric: string[]): [string?, Token?] {
  const fits = numeric.filter((name) =>
    number.per ? isRate(name) : !!number.isDuration === (!!timeUnitOf(name) && !isRate(name)),
  );
  const namedBy = (token: Token | undefined): string | undefined =>
    fits.find((name) => {
      const terms = termsOfName(name).filter((term) => term !== 'least' && term !== 'most');
      const isCounted = name === 'limit' && is(token, 'last', ...termsOfName(draft.tool.name));
      const isUnit = !!token?.coin && [...terms, ...(ALIASES[name] ?? [])].includes(token.coin);
      return isCounted || isUnit || is(token, ...terms, ...(ALIASES[name] ?? []));
    });
  const [after, before] = [draft.near(number, 1), draft.near(number, -1)];
  const isMoney = after[0]?.coin ?? after[0]?.currency;
  const label = isMoney ? undefined : before.find((token) => !is(token, 'least', 'most'));
  const unit = !number.isDuration && after[0] === draft.beside(number, 1) ? after[0] : undefined;
  const written = /^[:=]$/.test(draft.beside(number, -1)?.raw ?? '') ? before[0] : undefined;
  if (written && numeric.includes(written.raw)) return [written.raw, written];
  // "3 reliable hosts" counts hosts.
  const isAdjective =
    unit && !isMoney && (!namedBy(unit) || (unit.word !== unit.term && is(unit, 'reputation')));
  const noun = isAdjective ? after.slice(1, 3).find(namedBy) : undefined;
  for (const token of [written, noun, unit, label]) {
    const name = token && !draft.used.has(token) ? namedBy(token) : undefined;
    if (name) return [name, token];
  }
  const open = fits.filter((name) => draft.isRequired(name) && draft.get(name) === undefined);
  if (number.isDuration || number.per) return [open[0] ?? fits[0]];
  if (unit && !is(unit, 'instead', 'thanks')) return [];
  const { asked = '' } = draft.context;
  if (numeric.includes(asked) && !draft.values.has(asked)) return [asked];
  return open.length === 1 ? [open[0]] : [];
}

/** A price per day is seldom a finite decimal per hour, so the period becomes the tool's unit. */
function takeRate(draft: Draft, name: string, price: Decimal, per: Decimal): void {
  const unit = timeUnitOf(name) ?? 1;
  const converted = price.times(unit).div(per);
  if (converted.precision() <= 15) draft.take(name, converted.toNumber());
  else if (!draft.field('moment_minutes'))
    draft.take(name, converted.toSignificantDigits(15).toNumber());
  else {
    draft.take(name, price.toNumber());
    draft.take('moment_minutes', per.div(60_000).toNumber());
  }
}

function place(draft: Draft, number: Token, name: string, unit: Token | undefined): void {
  const bound = draft
    .near(number, -1)
    .slice(0, 2)
    .find((token) => is(token, 'least', 'most'));
  const allowed = termsOfName(name.replace(/^limit/, 'max'));
  // A rate's unit is in its field's name.
  const coin = draft.beside(number, 1);
  draft.use(termsOfName(name).includes(coin?.coin ?? '') ? coin : undefined);
  draft.use(number, unit, is(bound, ...allowed) ? bound : undefined);
  const fault = draft.values.has(name)
    ? `I see more than one value for ${name}.`
    : faultOf(number, isRate(name) || !!unit?.coin);
  if (fault || !number.value) return draft.doubt(name, fault ?? '');
  if (number.per) return takeRate(draft, name, number.value, number.per);
  const size = number.isDuration ? (timeUnitOf(name) ?? 1) : 1;
  const value = number.value.div(size).times(unit?.coin === 'xah' ? DROPS_PER_XAH : 1);
  const { type } = draft.fields.get(name) ?? {};
  if (value.precision() > 15 && type)
    draft.doubt(name, `"${number.raw}" is no exact number of ${name}.`);
  else draft.take(name, type ? value.toNumber() : value.toFixed());
}

/** Keeps the length of a lease when the rate has changed the length of a moment. */
function countMoments(draft: Draft): void {
  const { earlier } = draft.context;
  if (
    earlier?.moment_minutes &&
    draft.values.has('evr_per_moment') &&
    !draft.values.has('moment_minutes')
  )
    draft.take('moment_minutes', 60);
  const [minutes, moments] = [draft.get('moment_minutes'), draft.get('moments')] as (
    number | undefined
  )[];
  if (!minutes || !moments || (draft.values.get('moments')?.length ?? 0) > 1) return;
  const was = draft.values.has('moments') ? 60 : Number(earlier?.moment_minutes ?? 60);
  const count = new Exact(moments).times(was).div(minutes);
  if (count.precision() <= 15) return void draft.values.set('moments', [count.toNumber()]);
  draft.values.set('moments', [(moments * was) / 60]).set('moment_minutes', [60]);
  draft.doubt('evr_per_moment', 'That rate has no exact total for that time.');
}

/** Gives each number to the field that its unit or its label names. */
export function fillNumbers(draft: Draft): void {
  const numeric = [...draft.fields].filter(([, field]) => isNumeric(field)).map(([name]) => name);
  // Twice: a bare number can be placed only when the others have left one field open.
  for (const number of [...draft.tokens, ...draft.tokens]) {
    if (number.kind !== 'number' || draft.used.has(number)) continue;
    const [name, unit] = chooseField(draft, number, numeric);
    if (name) place(draft, number, name, unit);
  }
  countMoments(draft);
}
