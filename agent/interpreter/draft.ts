import type { Situation } from '../engine.js';
import { is, isFiller, type Token } from '../language/tokens.js';
import type { Json, Subject, ToolInfo } from '../protocol.js';
import type { Catalog } from './catalog.js';

const FREE_TEXT_LENGTH = 10_000;

export interface Field {
  type?: string;
  description?: string;
  enum?: unknown[];
  maxLength?: number;

  anyOf?: Field[];
}

export interface Context extends Situation {
  catalog: Catalog;
  message: string;
  /** The last value that each field was given, for "there" and "that transaction". */
  latest: Json;
  /** For a follow-up: what the request already had, and the field that was asked for. */
  earlier?: Json;
  asked?: string;
  subject?: string;
}

/** A call that is being filled from a message, with a record of the tokens that it has used. */
export class Draft {
  readonly fields: Map<string, Field>;
  readonly values = new Map<string, unknown[]>();
  /** By field: why its value cannot be known. */
  readonly doubts = new Map<string, string>();
  readonly used = new Set<Token>();
  /** Guesses that are filled in, for the person to look over. */
  readonly checks: string[] = [];
  subject?: Subject;
  /** Set if the subject has to be asked for: those that could be meant. */
  choices?: Subject[];

  constructor(
    readonly tool: ToolInfo,
    readonly tokens: readonly Token[],
    readonly context: Context,
  ) {
    this.fields = new Map(Object.entries(tool.inputSchema.properties ?? {}));
  }

  /** Its own part of the message. */
  get text(): string {
    return this.context.message.slice(this.tokens[0]?.start, this.tokens.at(-1)?.end);
  }

  /** The field that takes a request in the person's own words, if the tool has one. */
  get freeText(): string | undefined {
    const isLong = ([name, { maxLength = 0 }]: [string, Field]): boolean =>
      this.isRequired(name) && maxLength >= FREE_TEXT_LENGTH && name !== 'source';
    return [...this.fields].find(isLong)?.[0];
  }

  /** Whether it would end in a card, or change something. */
  get isWrite(): boolean {
    return !!this.field('to', 'functionName') || this.tool.annotations?.readOnlyHint === false;
  }

  /** The first of these that the tool has. */
  field(...names: string[]): string | undefined {
    return names.find((name) => this.fields.has(name));
  }

  isRequired(name: string): boolean {
    return this.tool.inputSchema.required?.includes(name) ?? false;
  }

  get(name: string): unknown {
    return this.doubts.has(name)
      ? undefined
      : (this.values.get(name)?.[0] ?? this.context.earlier?.[name]);
  }

  free(matches: (token: Token) => unknown = () => true): Token[] {
    return this.tokens.filter((token) => !this.used.has(token) && matches(token));
  }

  beside(token: Token, offset: number): Token | undefined {
    return this.tokens[this.tokens.indexOf(token) + offset];
  }

  /** Whether the token before this one has one of these terms. */
  follows(token: Token, ...terms: string[]): boolean {
    return is(this.beside(token, -1), ...terms);
  }

  precedes(token: Token, ...terms: string[]): boolean {
    return is(this.beside(token, 1), ...terms);
  }

  /** The nearest tokens that say something, as far as the end of the phrase. */
  near(token: Token, direction: 1 | -1): Token[] {
    const at = this.tokens.indexOf(token);
    const side = direction > 0 ? this.tokens.slice(at + 1) : this.tokens.slice(0, at).reverse();
    const end = side.findIndex(
      ({ kind, raw, term }) => kind === 'number' || term === 'and' || /^[,;.?!]$/.test(raw),
    );
    return side.slice(0, end < 0 ? undefined : end).filter((each) => !isFiller(each));
  }

  use(...tokens: (Token | undefined)[]): void {
    for (const token of tokens) if (token) this.used.add(token);
  }

  take(name: string, value: unknown, ...tokens: (Token | undefined)[]): void {
    this.values.set(name, [...new Set([...(this.values.get(name) ?? []), value])]);
    this.use(...tokens);
  }

  doubt(name: string, reason: string, ...tokens: (Token | undefined)[]): void {
    this.doubts.set(name, reason);
    this.use(...tokens);
  }
}
