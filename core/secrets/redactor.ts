import { replaceSpans, type SecretDetector, type Span } from './detector.js';
import { KnownSecrets } from './known-secrets.js';

const MIN_LENGTH = 4;
const MAX_LEARNED_SPELLINGS = 256;
/** Longer text is a bundle or a database, and searching it would hold up other calls. */
export const MAX_LEARNED_FROM = 2 ** 20;
const MAX_DEPTH = 200;
const ONE_LINE_VALUE = /^[^"\\\n]{4,300}$/;

/** Copies only what changes. `name` is the key that a text, or its list, stands under. */
function mapTexts(
  value: unknown,
  change: (text: string, name?: string) => string,
  name?: string,
  depth = 0,
): unknown {
  if (typeof value === 'string') return change(value, name);
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return value;
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    const json: unknown = value.toJSON();
    const changed = mapTexts(json, change, name, depth + 1);
    return changed === json ? value : changed;
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => mapTexts(item, change, name, depth + 1));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  let isChanged = false;
  const entries = Object.entries(value).map(([key, item]) => {
    const entry = [change(key), mapTexts(item, change, key, depth + 1)] as const;
    isChanged ||= entry[0] !== key || entry[1] !== item;
    return entry;
  });
  return isChanged ? Object.fromEntries(entries) : value;
}

/** Masking an ordinary word or number wherever it stands would corrupt a generated file. */
const mayBeWord = (secret: string): boolean =>
  secret.length < 8 || /^(?:[a-z_-]{1,15}|\d{1,15})$/i.test(secret);

/** Not so a key of nearly all zeros, whose start is in all calldata. */
const isDistinctive = (secret: string): boolean =>
  !mayBeWord(secret) && new Set(secret.slice(0, 20)).size > 4;

/** Keeps secrets out of whatever leaves the process: those configured, and those it can detect. */
export class Redactor {
  private learned: KnownSecrets | undefined;

  constructor(
    private readonly detector?: SecretDetector,
    private readonly configured = { inMessages: new KnownSecrets(), inResults: new KnownSecrets() },
  ) {}

  add(...secrets: readonly (string | undefined)[]): void {
    for (const secret of secrets) {
      if (secret === undefined || secret.length < MIN_LENGTH) continue;
      this.configured.inMessages.add(secret);
      if (!mayBeWord(secret)) this.configured.inResults.add(secret);
    }
  }

  /** Adds the credentials of every URL among the settings. */
  addFromUrls(settings: unknown): void {
    mapTexts(settings, (text) => {
      this.add(...(this.detector?.credentialsInUrl(text) ?? []));
      return text;
    });
  }

  /**
   * A redactor that also knows the secrets in `input`. Work on an input may repeat one cut short,
   * or without the label that gave it away.
   */
  knowing(input: unknown): Redactor {
    let learned: KnownSecrets | undefined;
    mapTexts(input, (text, name) => {
      if (text.length > MAX_LEARNED_FROM) return text;
      for (const { start, end } of this.detect(text, name)) {
        const secret = text.slice(start, end).replace(/^0x/, '');
        learned ??= new KnownSecrets(this.learned);
        if (learned.size < MAX_LEARNED_SPELLINGS && isDistinctive(secret)) learned.add(secret);
      }
      return text;
    });
    if (!learned) return this;
    return Object.assign(new Redactor(this.detector, this.configured), { learned });
  }

  /** For logs and error messages. */
  message(text: string): string {
    return this.mask(text, this.configured.inMessages);
  }

  /** Masks every text and key in a JSON value. Gives the same object if it holds no secret. */
  result<Value>(value: Value): Value {
    return mapTexts(value, (text, name) =>
      this.mask(text, this.configured.inResults, name),
    ) as Value;
  }

  private mask(text: string, configured: KnownSecrets, name?: string): string {
    if (text.length < MIN_LENGTH) return text;
    const spans = [
      ...this.detect(text, name),
      ...configured.find(text),
      ...(this.learned?.find(text) ?? []),
    ];
    return spans.length === 0 ? text : replaceSpans(text, spans);
  }

  /** A short value is read with its name, as `{ password }` is a secret by that alone. */
  private detect(text: string, name?: string): Span[] {
    if (!this.detector) return [];
    if (name === undefined || !ONE_LINE_VALUE.test(text)) return this.detector.findSecrets(text);
    const label = `"${name.slice(-40)}": "`;
    return this.detector
      .findSecrets(`${label}${text}"`)
      .map(({ start, end }) => ({
        start: Math.max(0, start - label.length),
        end: Math.min(text.length, end - label.length),
      }))
      .filter(({ start, end }) => start < end);
  }
}
