import type { Hazard, Rule, Sink, Source } from '../rule.js';

export interface Entry {
  readonly rule: Rule;
  readonly source: Source;
}

type Naming = 'call' | 'construct' | 'read' | 'method' | 'hazard';

/** The name under which the engine knows a module: `node:fs/promises` is `fs.promises`. */
export function canonicalModule(specifier: string): string {
  return specifier
    .replace(/^node:/, '')
    .replace(/^.*\bhp-contract-lib(\.js)?$/, 'hotpocket-nodejs-contract')
    .replace(/^(fs|dns|timers|stream|readline)\/promises/, '$1.promises')
    .replace(/^(fs-extra|graceful-fs)$/, 'fs')
    .replace(/^lodash(-es)?[/.]/, 'lodash.')
    .replace(/^lodash-es$/, 'lodash')
    .replace(/^uuid\//, 'uuid.');
}

function matches(pattern: string, name: string): boolean {
  const wanted = pattern.startsWith('node:') ? pattern.slice('node:'.length) : pattern;
  return wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : wanted === name;
}

/** The sources and sinks of a set of rules, by name. */
export class Catalogue {
  private readonly entries: readonly Entry[];
  private readonly sinks: readonly Sink[];
  private readonly found: Record<Naming, Map<string, readonly Entry[]>> = {
    call: new Map(),
    construct: new Map(),
    read: new Map(),
    method: new Map(),
    hazard: new Map(),
  };

  private readonly patterns: Partial<Record<Naming, { pattern: string; entry: Entry }[]>> = {};
  private readonly members = new Map<string, readonly Entry[]>();

  constructor(
    rules: readonly Rule[],
    readonly isStrict: boolean,
  ) {
    this.entries = rules
      .flatMap((rule) => (rule.sources ?? []).map((source) => ({ rule, source })))
      .filter(({ source }) => isStrict || !source.strict);
    this.sinks = rules.flatMap((rule) => rule.sinks ?? []);
  }

  sources(naming: Naming, name: string): readonly Entry[] {
    let entries = this.found[naming].get(name);
    if (!entries) {
      const candidates = (this.patterns[naming] ??= this.entries.flatMap((entry) => {
        const pattern = entry.source[naming];
        return pattern === undefined ? [] : { pattern, entry };
      }));
      entries = candidates
        .filter(({ pattern }) => matches(pattern, name))
        .map(({ entry }) => entry);
      this.found[naming].set(name, entries);
    }
    return entries;
  }

  /** The sources that are direct members of the thing of this name. */
  sourcesUnder(name: string): readonly Entry[] {
    let entries = this.members.get(name);
    if (!entries) {
      entries = this.entries.filter(({ source: { read, call, strict } }) => {
        const member = read ?? call ?? '';
        return !strict && member.slice(0, member.lastIndexOf('.')) === name && member.includes('.');
      });
      this.members.set(name, entries);
    }
    return entries;
  }

  hazard(hazard: Hazard): Entry | undefined {
    return this.sources('hazard', hazard)[0];
  }

  sink(name: string): Sink | undefined {
    return this.sinks.find((sink) => matches(sink.call, name));
  }
}
