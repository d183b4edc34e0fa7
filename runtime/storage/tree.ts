// A B-tree, with a file for each page. No choice of keys can crowd one file, as it could a hash's
// bucket, and keys come out in order. 'reads state' and 'writes state' let the checker follow each
// method once, and not at every call.
import type { Branch, Leaf, Page, Pages, Root } from './pages.js';

const MAX_KEYS = 64;
const MAX_LEAF_BYTES = 16 * 1024;

/** A page, as its parent lists it. */
interface Child {
  key: string;
  page: number;
  size: number;
}

const isLeaf = (page: Page): page is Leaf => 'values' in page;
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const sizeOf = (page: Page): number => (isLeaf(page) ? page.keys.length : sum(page.sizes));
const bytesOf = (key: string, value: unknown): number =>
  value === undefined ? 0 : Buffer.byteLength(key + JSON.stringify(value));

function slotOf({ keys }: Branch, key: string): number {
  const slot = keys.findLastIndex((least) => least <= key);
  return Math.max(0, slot);
}

function branchOf(children: Child[]): Branch {
  return {
    keys: children.map(({ key }) => key),
    pages: children.map(({ page }) => page),
    sizes: children.map(({ size }) => size),
  };
}

function slice(page: Page, start: number, end?: number): Page {
  const keys = page.keys.slice(start, end);
  if (isLeaf(page)) return { keys, values: page.values.slice(start, end) };
  return { keys, pages: page.pages.slice(start, end), sizes: page.sizes.slice(start, end) };
}

function isFull(page: Page): boolean {
  if (page.keys.length > MAX_KEYS) return true;
  return page.keys.length > 1 && isLeaf(page) && JSON.stringify(page).length > MAX_LEAF_BYTES;
}

function withEntry({ keys, values }: Leaf, key: string, value: unknown): Leaf {
  const at = keys.filter((each) => each < key).length;
  const old = keys[at] === key ? 1 : 0;
  if (value === undefined)
    return { keys: keys.toSpliced(at, old), values: values.toSpliced(at, old) };
  return { keys: keys.toSpliced(at, old, key), values: values.toSpliced(at, old, value) };
}

export class Tree {
  private readonly pages: Pages;
  private readonly name: string;

  constructor(pages: Pages, name: string) {
    this.pages = pages;
    this.name = name;
  }

  root(): Root | undefined {
    'reads state';
    return this.pages.index().roots.find(({ name }) => name === this.name);
  }

  /** The key's value, and how many keys come before it. */
  find(key: string): { value: unknown; rank: number } {
    'reads state';
    const root = this.root();
    if (!root) return { value: undefined, rank: 0 };
    let page = this.pages.get(root.page);
    let rank = 0;
    while (!isLeaf(page)) {
      const slot = slotOf(page, key);
      rank += sum(page.sizes.slice(0, slot));
      page = this.pages.get(page.pages[slot] as number);
    }
    const at = page.keys.filter((each) => each < key).length;
    return { value: page.keys[at] === key ? page.values[at] : undefined, rank: rank + at };
  }

  /** Up to `limit` keys from `start` on, for as long as they have the prefix. */
  keys(start: string, prefix: string, limit: number): string[] {
    'reads state';
    const keys: string[] = [];
    const root = this.root();
    const waiting = root ? [root.page] : [];
    while (waiting.length > 0 && keys.length < limit) {
      const page = this.pages.get(waiting.pop() as number);
      if (!isLeaf(page)) {
        waiting.push(...page.pages.slice(slotOf(page, start)).reverse());
        continue;
      }
      const later = page.keys.filter((key) => key >= start);
      keys.push(...later.filter((key) => key.startsWith(prefix)));
      if (later.some((key) => !key.startsWith(prefix))) break;
    }
    return keys.slice(0, Math.max(0, limit));
  }

  /** An undefined value removes the key. */
  write(key: string, value: unknown): void {
    'writes state';
    const old = this.find(key).value;
    if (JSON.stringify(old) === JSON.stringify(value)) return;
    const root = this.root();
    const id = root?.page ?? this.pages.add({ keys: [], values: [] });
    const children = this.change(id, key, value);
    const page = children.length > 1 ? this.pages.add(branchOf(children)) : children[0]?.page;
    const size = sum(children.map((child) => child.size));
    const bytes = (root?.bytes ?? 0) + bytesOf(key, value) - bytesOf(key, old);
    const { name } = this;
    this.pages.setRoot(name, page === undefined ? undefined : { name, page, size, bytes });
  }

  clear(id = this.root()?.page): void {
    'writes state';
    if (id === undefined) return;
    const page = this.pages.get(id);
    if (!isLeaf(page)) for (const child of page.pages) this.clear(child);
    this.pages.set(id, null);
    this.pages.setRoot(this.name, undefined);
  }

  /** Gives the pages that now stand for page `id`: none, one or two. */
  private change(id: number, key: string, value: unknown): Child[] {
    const page = this.pages.get(id);
    if (isLeaf(page)) return this.place(id, withEntry(page, key, value));

    const slot = slotOf(page, key);
    const children = this.change(page.pages[slot] as number, key, value);
    const [first] = children;
    // The first keeps its bound, unless it has been given a smaller key.
    if (first && first.key > (page.keys[slot] as string)) first.key = page.keys[slot] as string;
    const part = branchOf(children);
    if (children.length === 1 && first?.size === page.sizes[slot]) {
      return [{ key: page.keys[0] as string, page: id, size: sizeOf(page) }];
    }
    return this.place(id, {
      keys: page.keys.toSpliced(slot, 1, ...part.keys),
      pages: page.pages.toSpliced(slot, 1, ...part.pages),
      sizes: page.sizes.toSpliced(slot, 1, ...part.sizes),
    });
  }

  private place(id: number, page: Page): Child[] {
    const { length } = page.keys;
    const parts = isFull(page) ? [slice(page, 0, length >> 1), slice(page, length >> 1)] : [page];
    this.pages.set(id, length === 0 ? null : (parts[0] as Page));
    if (length === 0) return [];
    return parts.map((part, at) => ({
      key: part.keys[0] as string,
      page: at === 0 ? id : this.pages.add(part),
      size: sizeOf(part),
    }));
  }
}
