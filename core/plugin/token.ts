declare const SERVICE: unique symbol;

/** A typed key for a service. Tokens with the same name are the same token. */
export interface Token<T> {
  readonly name: string;
  readonly [SERVICE]?: T;
}

export type Injections = Record<string, Token<unknown>>;

export type Injected<Tokens extends Injections> = {
  [Name in keyof Tokens]: Tokens[Name] extends Token<infer T> ? T : never;
};

export type NoInjections = Record<never, never>;

export function createToken<T>(name: string): Token<T> {
  return { name };
}
