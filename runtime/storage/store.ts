import type { Untyped } from '../fields.js';
import { MAX_KEY_LENGTH } from '../limits.js';
import { Pages, type ReadText } from './pages.js';
import { Tree } from './tree.js';

export interface Range {
  prefix?: string;
  /** Only keys that come after this one. */
  after?: string;
  limit?: number;
}

/** A key that sorts as the whole number does. */
export function numberKey(number: number): string {
  return String(number).padStart(16, '0');
}

function checked(key: string): string {
  if (typeof key === 'string' && key.length <= MAX_KEY_LENGTH) return key;
  throw new TypeError(`A key is text of up to ${MAX_KEY_LENGTH} characters. See numberKey.`);
}

function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

/** JSON values, ordered by key. An object that it hands out is live: a change to it is saved. */
export class Collection<Value> {
  private readonly tree: Tree;
  private readonly live = new Map<string, Value>();

  constructor(tree: Tree) {
    this.tree = tree;
  }

  get size(): number {
    return this.tree.root()?.size ?? 0;
  }

  get bytes(): number {
    return this.tree.root()?.bytes ?? 0;
  }

  has(key: string): boolean {
    return this.tree.find(checked(key)).value !== undefined;
  }

  get(key: string): Value | undefined {
    const value = this.current(key);
    if (typeof value === 'object' && value !== null) this.live.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    if (value === undefined) throw new TypeError('A value cannot be undefined. Use delete.');
    this.tree.write(checked(key), copyOf(value));
    if (typeof value === 'object') this.live.set(key, value);
    else this.live.delete(key);
  }

  delete(key: string): void {
    this.tree.write(checked(key), undefined);
    this.live.delete(key);
  }

  clear(): void {
    this.tree.clear();
    this.live.clear();
  }

  /** How many keys come before this one. */
  rank(key: string): number {
    return this.tree.find(checked(key)).rank;
  }

  list({ prefix = '', after, limit = Infinity }: Range = {}): [key: string, value: Value][] {
    const start = after !== undefined && after >= prefix ? `${after}\0` : prefix;
    return this.tree.keys(start, prefix, limit).map((key) => [key, this.get(key) as Value]);
  }

  /** @internal */
  flush(): void {
    for (const [key, value] of this.live) this.tree.write(key, copyOf(value));
  }

  /** @internal */
  release(): void {
    this.live.clear();
  }

  // Both cases are behind the directive, or the checker would take each record for every other.
  private current(key: string): Value | undefined {
    'reads state';
    if (this.live.has(key)) return this.live.get(key);
    const value = this.tree.find(checked(key)).value as Value | undefined;
    return typeof value === 'object' ? copyOf(value) : value;
  }
}

/** Keyed state. An input reads and writes only the pages that hold its keys. */
export class Store {
  /** @internal */
  readonly pages: Pages;
  private readonly collections = new Map<string, Collection<unknown>>();

  constructor(read: ReadText) {
    this.pages = new Pages(read);
  }

  /** Names that begin with "~" are the runtime's. */
  collection<Value = Untyped>(name: string): Collection<Value> {
    const known = this.collections.get(name) ?? new Collection(new Tree(this.pages, checked(name)));
    this.collections.set(name, known);
    return known as Collection<Value>;
  }

  /** The collections that hold anything. */
  names(): string[] {
    return this.pages.index().roots.map(({ name }) => name);
  }

  /** The size of all keys and values. */
  get bytes(): number {
    'reads state';
    return this.pages.index().roots.reduce((total, { bytes }) => total + bytes, 0);
  }

  /** @internal Writes what was changed through live objects. */
  flush(): void {
    'writes state';
    for (const collection of this.collections.values()) collection.flush();
  }

  /** @internal */
  end(isKept: boolean): void {
    for (const collection of this.collections.values()) collection.release();
    if (isKept) this.pages.commit();
    else this.pages.rollBack();
  }
}
