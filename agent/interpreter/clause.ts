import { is, tokenize, type Token, type TokenKind } from './tokens.js';
import type { Concept } from './vocabulary/concepts.js';

/** A run of tokens from one message. */
export class Clause {
  constructor(
    /** The whole message. */
    readonly message: string,
    readonly tokens: readonly Token[] = tokenize(message),
  ) {}

  has(...concepts: Concept[]): boolean {
    return this.indexOf(...concepts) >= 0;
  }

  indexOf(...concepts: Concept[]): number {
    return this.tokens.findIndex((token) => is(token, ...concepts));
  }

  hasWord(...words: string[]): boolean {
    return this.tokens.some(({ kind, word }) => kind === 'word' && words.includes(word));
  }

  all(...kinds: TokenKind[]): Token[] {
    return this.tokens.filter(({ kind }) => kinds.includes(kind));
  }

  first(...kinds: TokenKind[]): Token | undefined {
    return this.all(...kinds)[0];
  }

  /** The token `offset` places from `token`. */
  beside(token: Token, offset: number): Token | undefined {
    return this.tokens[this.tokens.indexOf(token) + offset];
  }

  slice(start: number, end?: number): Clause {
    return new Clause(this.message, this.tokens.slice(start, end));
  }

  without(tokens: readonly (Token | undefined)[]): Clause {
    const kept = this.tokens.filter((token) => !tokens.includes(token));
    return new Clause(this.message, kept);
  }

  join(other: Clause): Clause {
    return new Clause(this.message, [...this.tokens, ...other.tokens]);
  }

  /** The part of the message that this clause covers. */
  get text(): string {
    const [first, last] = [this.tokens[0], this.tokens.at(-1)];
    if (!first || !last) return '';
    const quotes = last.kind === 'quoted' ? 2 : 0;
    return this.message.slice(first.start, last.start + last.raw.length + quotes);
  }

  /** Its words as the vocabulary spells them, from the first that matters. */
  get opening(): string {
    return this.all('word', 'number')
      .map(({ word }) => word.replaceAll('_', ' '))
      .join(' ')
      .replace(/^((and|also|then|so|but|ok|okay|hey|hi|yo|hello|please|now|well) )+/, '');
  }

  /** "Don't send", but not "no, send it to her". */
  get forbids(): boolean {
    return this.tokens.some((token) => {
      const next = this.beside(token, 1);
      const isInterjection =
        token.word === 'no' && (next?.kind === 'mark' || next?.word === 'wait');
      return is(token, 'not') && !isInterjection;
    });
  }

  get coins(): string[] {
    return [...new Set(this.tokens.flatMap(({ coin }) => coin ?? []))];
  }

  get currencies(): string[] {
    return [...new Set(this.tokens.flatMap(({ currency }) => currency ?? []))];
  }
}
