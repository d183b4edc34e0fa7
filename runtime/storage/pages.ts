import { unreadable } from '../errors.js';
import { isObject } from '../fields.js';

export type ReadText = (file: string) => string | undefined;

export interface Leaf {
  keys: string[];
  values: unknown[];
}

/** `keys[i]` is the least key that `pages[i]` may hold, and `sizes[i]` how many it holds. */
export interface Branch {
  keys: string[];
  pages: number[];
  sizes: number[];
}

export type Page = Leaf | Branch;

export interface Root {
  name: string;
  page: number;
  size: number;
  bytes: number;
}

export interface Index {
  version: 1;
  nextPage: number;
  roots: Root[];
}

export const INDEX_FILE = 'store/index.json';
const EMPTY: Index = { version: 1, nextPage: 1, roots: [] };
const fileOf = (page: number): string => `store/${page}.json`;

export function parseFile(file: string, text: string | undefined): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text ?? '');
    if (isObject(value)) return value;
  } catch {
    // Reported below.
  }
  throw unreadable(`${file} is missing or is not a JSON object.`);
}

/** The store's files. None is changed in place, so to undo an input is to forget its new ones. */
export class Pages {
  private readonly read: ReadText;
  private readonly known = new Map<string, object | null>();
  private readonly pending = new Map<string, object | null>();
  private readonly unsaved = new Set<string>();

  constructor(read: ReadText) {
    this.read = read;
    const text = read(INDEX_FILE);
    const index = text === undefined ? EMPTY : parseFile(INDEX_FILE, text);
    if (index.version !== 1 || !Array.isArray(index.roots)) {
      throw unreadable(`${INDEX_FILE} is damaged, or a newer runtime wrote it.`);
    }
    this.known.set(INDEX_FILE, index);
  }

  index(): Index {
    return this.load(INDEX_FILE) as Index;
  }

  setRoot(name: string, root: Root | undefined): void {
    const others = this.index().roots.filter((each) => each.name !== name);
    this.pending.set(INDEX_FILE, { ...this.index(), roots: root ? [...others, root] : others });
  }

  get(id: number): Page {
    return this.load(fileOf(id)) as Page;
  }

  set(id: number, page: Page | null): void {
    this.pending.set(fileOf(id), page);
  }

  add(page: Page): number {
    const index = this.index();
    this.pending.set(INDEX_FILE, { ...index, nextPage: index.nextPage + 1 });
    this.set(index.nextPage, page);
    return index.nextPage;
  }

  isChanged(): boolean {
    return this.pending.size > 0;
  }

  commit(): void {
    for (const [file, content] of this.pending) {
      this.known.set(file, content);
      this.unsaved.add(file);
    }
    this.pending.clear();
  }

  rollBack(): void {
    this.pending.clear();
  }

  changes(): [file: string, text: string | null][] {
    return [...this.unsaved].map((file) => {
      const content = this.known.get(file);
      return [file, content ? JSON.stringify(content) : null];
    });
  }

  private load(file: string): object {
    const held = this.pending.get(file) ?? this.known.get(file);
    if (held) return held;
    const page = parseFile(file, this.read(file));
    if (!Array.isArray(page.keys) || !Array.isArray(page.values ?? page.pages)) {
      throw unreadable(`${file} is damaged.`);
    }
    this.known.set(file, page);
    return page;
  }
}
