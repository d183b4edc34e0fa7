import { differingPaths, type Entry, type Tree } from '../runtime/tree.js';
import { decodeJson } from '../scenario/values.js';
import { isObject, putAt, slotsOf, type Json } from './slots.js';

const contentOf = (entry: Entry | undefined): Json =>
  entry?.content ? (decodeJson(entry.content) as Json) : null;

/** Tells what an input did from what happens in every ledger, such as a count of ledgers. */
export class Effects {
  /** By file, the fields that move by themselves. None, if the whole file does. */
  private readonly restless = new Map<string, string[]>();

  /** Takes the state after one empty ledger, and after two. */
  constructor(
    private readonly first: Tree,
    second: Tree,
  ) {
    for (const name of differingPaths(first, second)) {
      const [a, b] = [contentOf(first.get(name)), contentOf(second.get(name))];
      const old = new Map(slotsOf(a).map(({ path, value }) => [path, value]));
      const moved = slotsOf(b).filter(
        ({ path, value, isWord }) =>
          !isWord && !isObject(value) && JSON.stringify(old.get(path)) !== JSON.stringify(value),
      );
      this.restless.set(name, isObject(b) ? moved.map(({ path }) => path) : []);
    }
  }

  differ(before: Tree, after: Tree): boolean {
    return differingPaths(before, after).some((name) => {
      const old = before.get(name) ?? this.first.get(name);
      const paths = this.restless.get(name);
      if (!paths) return old?.digest !== after.get(name)?.digest;
      const steady = (entry: Entry | undefined): string =>
        JSON.stringify(paths.reduce((data, path) => putAt(data, path, null), contentOf(entry)));
      return paths.length > 0 && steady(old) !== steady(after.get(name));
    });
  }
}
