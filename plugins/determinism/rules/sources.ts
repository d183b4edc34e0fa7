import type { Source, SourceUse } from '../rule.js';

type Details = Omit<Source, 'call' | 'construct' | 'read' | 'method' | 'hazard'>;

/** Spells out `a.{b,c}` as `a.b` and `a.c`, as a shell does. Braces do not nest. */
export function expand(pattern: string): string[] {
  const [, start = '', choices, end = ''] = /^(.*?)\{(.*?)\}(.*)$/.exec(pattern) ?? [];
  if (choices === undefined) return [pattern];
  return choices.split(',').flatMap((choice) => expand(start + choice + end));
}

function naming(key: 'call' | 'read' | 'method') {
  return (patterns: string | readonly string[], details: Details = {}): Source[] =>
    [patterns]
      .flat()
      .flatMap(expand)
      .map((name) => ({ [key]: name, ...details }));
}

export const calls = naming('call');
export const reads = naming('read');
export const methods = naming('method');

export function hasNoArguments({ args }: SourceUse): boolean {
  return args.length === 0;
}

export function lacksArgument(index: number): (use: SourceUse) => boolean {
  return ({ args }) => args[index]?.mayBeMissing ?? true;
}

export function lacksOption({ args }: SourceUse, index: number, name: string): boolean {
  return args[index]?.option(name).mayBeMissing ?? true;
}

export function isOfEverpocket({ receiver }: SourceUse): boolean {
  return receiver.names.some((name) => name.startsWith('everpocket-nodejs-contract.'));
}
