import { isRecord, z } from '../../../core/index.js';
import { defineOutsideService, type Chance, type OpenService } from '../../hotpocket/index.js';

const feedsSchema = z.array(
  z.strictObject({
    url: z.url({ protocol: /^https?$/ }),
    nodes: z.array(z.int().min(1)).optional(),
    body: z.unknown().optional(),
    status: z.int().min(200).max(599).optional(),
    delayMs: z.int().min(0).optional(),
    down: z.boolean().optional(),
    hang: z.boolean().optional(),
  }),
);

type Feeds = z.output<typeof feedsSchema>;

const apply = (state: Feeds, step: Feeds): Feeds => {
  const added = step.map((feed) => ({ ...feed, url: new URL(feed.url).href }));
  return [...state.filter(({ url }) => !added.some((feed) => feed.url === url)), ...added];
};

/** The same body, with every number in it multiplied. */
function scaled(body: unknown, factor: number): unknown {
  if (typeof body === 'number')
    return Number.isInteger(body) ? Math.round(body * factor) : body * factor;
  if (typeof body === 'string')
    return /^\d+(?:\.\d+)?$/.test(body) ? String(scaled(Number(body), factor)) : body;
  if (Array.isArray(body)) return body.map((item) => scaled(item, factor));
  if (!isRecord(body)) return body;
  return Object.fromEntries(Object.entries(body).map(([key, item]) => [key, scaled(item, factor)]));
}

function suggest(state: Feeds, chance: Chance, kind: string, nodes: number): Feeds | undefined {
  const [first, ...others] = state.filter((feed) => !feed.nodes);
  if (!first) return undefined;
  const feed = chance.pick([first, ...others]);
  const { url, body } = feed;
  if (kind === 'event') return [{ url, body: scaled(body, chance.pick([1, 0.9, 1.01, 2])) }];
  const fault = chance.pick<Partial<Feeds[number]>>([
    { down: true },
    { hang: true },
    { status: 503 },
    { delayMs: 3000 },
    { body: scaled(body, 1.01) },
    { body: scaled(body, 1000) },
    { body: '<html>' },
  ]);
  return [feed, { url, nodes: [chance.below(nodes) + 1], ...fault }];
}

/** HTTP feeds that a scenario writes out. Of the entries that fit a request, later ones win. */
export const feeds = defineOutsideService({
  name: 'feeds',
  setup: feedsSchema,
  open: async ({ nodes }, setup = []): Promise<OpenService<Feeds, Feeds>> => ({
    initial: apply([], setup),
    step: feedsSchema,
    hosts: (state) => state.map(({ url }) => new URL(url).host),
    apply,
    answer(state, { node, url }) {
      const names = [url.origin + url.pathname, url.href];
      const fitting = state.filter(
        (feed) => names.includes(feed.url) && (feed.nodes?.includes(node) ?? true),
      );
      if (fitting.length === 0) return { status: 404, body: 'The scenario has no such feed.' };
      const { body, status, delayMs, down, hang } = fitting.reduce((a, b) => ({ ...a, ...b }));
      return { body, status, delayMs, fault: down ? 'down' : hang ? 'hang' : undefined };
    },
    suggest: (state, chance, kind) => suggest(state, chance, kind, nodes.length),
  }),
});
