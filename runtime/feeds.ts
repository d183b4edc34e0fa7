// Outside data, on witness reports. Each node takes the median of a source's feeds, and the contract
// takes the median of the nodes.
import fs from 'node:fs';
import type { Json, Step, Witness } from './contract.js';
import { ensure } from './errors.js';
import { integer, list, matching, object, optional, own, text, type Reader } from './fields.js';
import type { Untyped } from './fields.js';
import type { Request } from './witness/requests.js';
import { agreedValue, type Tally } from './witness/tally.js';

const MAX_FEEDS = 9;
const MAX_REPLY_BYTES = 1024 * 1024;
const MAX_TEXT_LENGTH = 256;
/** Two numbers have no middle to outvote a liar, so they count only when they are this close. */
const PAIR_TOLERANCE = 0.01;
/** So that the feeds' own deadline comes first, and the answers so far are reported. */
const GRACE_MS = 500;

export type Value = string | number | boolean;

export interface Feed {
  url: string | undefined;
  /** Beside the state folder, so each node has its own. */
  file: string | undefined;
  path: string | undefined;
}

/** One feed, or several under `feeds`. */
export interface Source extends Feed {
  key: string;
  feeds: Feed[] | undefined;
  decimals: number | undefined;
}

const FEED = {
  url: optional(matching(/^https?:\/\/\S{1,2000}$/i, 'an http or https URL')),
  file: optional(matching(/^\w[\w.-]{0,99}$/, 'a file name, with no folder')),
  path: optional(text(200)),
};

export const sourceKey: Reader<string> = matching(
  /^[a-z0-9][\w./-]{0,63}$/i,
  'a name of up to 64 letters, digits and _ . / -',
);

export const source: Reader<Source> = object({
  key: sourceKey,
  ...FEED,
  feeds: optional(list(object(FEED), MAX_FEEDS)),
  decimals: optional(integer(0, 12)),
});

export function checkSources(sources: Source[]): void {
  for (const [index, source] of sources.entries()) {
    const { key, url, file, feeds = [source] } = source;
    const isFirst = sources.findIndex((other) => other.key === key) === index;
    ensure(isFirst, 'bad-config', `Two sources have the key "${key}".`);
    const isClear = !(source.feeds && (url || file)) && feeds.length > 0;
    ensure(
      isClear && feeds.every((feed) => !feed.url !== !feed.file),
      'bad-config',
      `The source "${key}" needs either "url" or "file", or "feeds" that each have one.`,
    );
    const places = new Set(feeds.map((feed) => feed.url ?? feed.file));
    ensure(places.size === feeds.length, 'bad-config', `The source "${key}" lists a feed twice.`);
  }
}

function isValue(value: unknown): value is Value {
  if (typeof value === 'string') return value.length <= MAX_TEXT_LENGTH;
  return typeof value === 'boolean' || Number.isFinite(value);
}

function isNumeric(value: Value): boolean {
  return /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(String(value)) && Number.isFinite(Number(value));
}

/** What `needed` of the values support: the one that they give alike, or else their median. */
export function settle(seen: unknown[], needed: number): Value | undefined {
  const values = seen.filter(isValue);
  const reports = values.map((value) => ({ value }));
  const alike = agreedValue<Value>(reports, needed);
  const numbers = values.filter(isNumeric).sort((a, b) => Number(a) - Number(b));
  if (alike !== undefined || numbers.length < needed) return alike;
  const [low = 0, high = 0] = numbers.map(Number);
  if (numbers.length === 2 && high - low > Math.abs(low) * PAIR_TOLERANCE) return undefined;
  return numbers[(numbers.length - 1) >> 1];
}

async function download(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function pick(json: string, path: string | undefined, decimals: number | undefined): Value {
  let value: unknown = JSON.parse(json.trim());
  for (const step of path?.split('.') ?? []) value = own((value ?? {}) as Json, step);
  if (!isValue(value)) throw new Error(`no number, boolean or short text at "${path ?? ''}"`);
  if (decimals === undefined) return value;
  if (!isNumeric(value)) throw new Error('the value is not a number');
  // Through a number again, so that "-0.00" and "0.00" are the same.
  return Number(Number(value).toFixed(decimals)).toFixed(decimals);
}

/** What this node sees, or null if most of the feeds give it nothing. */
async function readSource(source: Source, timeoutMs: number): Promise<Value | null> {
  const { feeds = [source] } = source;
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeoutMs);
  const read = async ({ url, file, path = source.path }: Feed, at: number): Promise<unknown> => {
    try {
      const json = url
        ? await download(url, controller.signal)
        : fs.readFileSync(`../${file}`, 'utf8');
      return pick(json, path, source.decimals);
    } catch (error) {
      console.error(`Feed ${at + 1} of "${source.key}" gave nothing: ${String(error)}`);
      return null;
    }
  };
  const values = await Promise.all(feeds.map(read));
  clearTimeout(timer);
  return settle(values, (feeds.length >> 1) + 1) ?? null;
}

export interface FeedSettings {
  sourceTimeoutMs?: number;
}

/**
 * The witness for requests whose data is a Source. `answer` runs once for each: with the value, or
 * with undefined when there is no quorum.
 */
export function feedWitness(
  answer: (
    step: Step<Untyped, Untyped>,
    request: Request<Source>,
    value: Value | undefined,
  ) => void,
): Witness<Untyped, Untyped, Source> {
  const timeoutOf = (config: unknown): number => (config as FeedSettings).sourceTimeoutMs ?? 2000;
  const valueOf = ({ reports, quorum }: Tally): Value | undefined => {
    const values = reports.map(({ value }) => value);
    return settle(values, quorum);
  };
  return {
    timeoutMs: (config) => timeoutOf(config) + GRACE_MS,
    observe: ({ data }, { config }) => readSource(data, timeoutOf(config)),
    decide(step, request, tally) {
      const value = valueOf(tally);
      if (value === undefined && !tally.isComplete) return false;
      answer(step, request, value);
      return true;
    },
    expire: (step, request) => answer(step, request, undefined),
  };
}
