// The one view that enough of several support. A node applies this to its servers, and the cluster
// to its nodes. Any view may be a lie, in its form too, and `needed` is always a majority.
import { isObject, own } from '../fields.js';
import type { Event, Quote, View } from './types.js';

/** Views further apart than this many ledgers do not vouch for each other's height. */
const MAX_HEIGHT_SPREAD = 5;
const MAX_FEE_RATIO = 2;

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
const isQuote = (value: unknown): boolean =>
  isObject(value) && isCount(value.least) && isCount(value.offer);

export function isView(value: unknown): value is View {
  if (!isObject(value)) return false;
  const { events, tip, quotes } = value;
  return (
    Array.isArray(events) &&
    events.every(isObject) &&
    (tip === undefined || (isObject(tip) && isCount(tip.height) && isCount(tip.sequence))) &&
    isObject(quotes) &&
    Object.values(quotes).every(isQuote)
  );
}

/** The first `needed` neighbours whose ends are near. One of them is honest, so all nearly are. */
function firstNear<Item>(
  sorted: Item[],
  needed: number,
  areNear: (first: Item, last: Item) => boolean,
): Item | undefined {
  return sorted.slice(needed - 1).find((last, at) => areNear(sorted[at] as Item, last));
}

/** The longest run of events that enough views begin with, and those views. */
function commonEvents(views: View[], needed: number): [Event[], View[]] {
  const events: Event[] = [];
  for (let group = views; ;) {
    const texts = group.map((view) => JSON.stringify(view.events[events.length]));
    const next = texts.find(
      (text) => text && texts.filter((other) => other === text).length >= needed,
    );
    if (next === undefined) return [events, group];
    group = group.filter((_, at) => texts[at] === next);
    events.push(JSON.parse(next));
  }
}

function commonTip(views: View[], needed: number): View['tip'] {
  const tips = views.flatMap(({ tip }) => tip ?? []);
  tips.sort((a, b) => b.sequence - a.sequence || b.height - a.height);
  return firstNear(
    tips,
    needed,
    (first, last) =>
      first.sequence === last.sequence && first.height - last.height <= MAX_HEIGHT_SPREAD,
  );
}

function commonQuote(views: View[], needed: number, id: string): Quote | undefined {
  const quotes = views.flatMap((view) => own(view.quotes, id) ?? []);
  const [least, offer] = (['least', 'offer'] as const).map((field) =>
    firstNear(
      quotes.map((quote) => quote[field]).sort((a, b) => a - b),
      needed,
      (low, high) => high <= low * MAX_FEE_RATIO,
    ),
  );
  return least && offer ? { least, offer: Math.max(least, offer) } : undefined;
}

export function agree(views: View[], needed: number, ids: number[]): View | undefined {
  if (views.length < needed) return undefined;
  const [events, group] = commonEvents(views, needed);
  // A view that shows money leaving after the common events does not say that it is safe to pay.
  const calm = group.filter((view) =>
    view.events.slice(events.length).every(({ kind }) => kind !== 'out'),
  );
  const quotes: View['quotes'] = {};
  for (const id of ids) {
    const quote = commonQuote(group, needed, String(id));
    if (quote) quotes[id] = quote;
  }
  return { events, tip: commonTip(calm, needed), quotes };
}
