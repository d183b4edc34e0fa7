import type { Store } from './store.js';
import type { Cell, Thing } from './thing.js';
import { join, UNDEFINED, type Value } from './value.js';

const MAX_THINGS = 12;
// Objects that hold each other would otherwise be folded without end.
const MAX_DEPTH = 24;

/** What lies several calls deep in a package has names without number, and none that matters. */
function familyOfOutside({ name = '', site, fields }: Thing): string | undefined {
  const calls = name.split('()').length - 1;
  const isRemote = site ? calls > 1 && !fields : calls > 0;
  if (isRemote) return `${/^[^.(]*/.exec(name)?.[0]} ${site ? 'result' : 'member'}`;
  return site && name !== 'user' ? name : undefined;
}

/** Things of one family can stand for each other. Those with an identity that matters have none. */
function familyOf(thing: Thing): Thing | string | undefined {
  const { kind, name, parent } = thing;
  if (kind === 'function' || kind === 'promise' || thing.path || thing.timer) return undefined;
  if (kind === 'external') return familyOfOutside(thing);
  if (thing.fields?.get('constructor')) return undefined;
  return name ?? parent?.things[0] ?? kind;
}

/** Rows such as `[key, value]` keep their positions apart, while that stays cheap. */
function joinItems({ items: ours }: Thing, { items: theirs }: Thing): Value[] | undefined {
  if (!ours || ours.length !== theirs?.length) return undefined;
  const items = ours.map((item, index) => join(item, theirs[index] ?? UNDEFINED));
  // A loop does not watch positions, so it would miss a value that moves from one to the next.
  const isSteady = items.every(
    ({ things, taint }, index) =>
      things.length <= MAX_THINGS && taint.length === ours[index]?.taint.length,
  );
  return isSteady ? items : undefined;
}

/**
 * A cell that many handlers write to would hold an object from each, and every use of it would
 * cost as much as all of them. Past a dozen, objects of a family are folded into one summary. They
 * then share its cells, so a write through any older reference is still seen.
 */
export class Summaries {
  private depth = 0;

  constructor(private readonly store: Store) {}

  compact(value: Value): Value {
    const { things } = value;
    if (things.length < 2 || this.depth > MAX_DEPTH) return value;
    if (things.length <= MAX_THINGS) return things.length === 2 ? this.joinCrowd(value) : value;
    const bySite = this.foldGroups(things, false);
    const kept = bySite.length > MAX_THINGS ? this.foldGroups(bySite, true) : bySite;
    return kept.length === things.length ? value : value.withThings(kept);
  }

  /** Once objects from many places are one, each newer one follows at once. */
  private joinCrowd(value: Value): Value {
    const [crowd, newcomer] = value.things;
    if (!crowd?.summary?.isCrowd || !newcomer || newcomer.summary) return value;
    if (newcomer.birth < crowd.birth || familyOf(crowd) !== familyOf(newcomer)) return value;
    this.fold(newcomer, crowd);
    return value.withThings(crowd.value.things);
  }

  /** Leaves one thing of each family, or one for each place that makes things of that family. */
  private foldGroups(things: readonly Thing[], acrossSites: boolean): Thing[] {
    const leaders = new Map<unknown, Thing[]>();
    const summariesFirst = things.toSorted((a, b) => Number(!a.summary) - Number(!b.summary));
    return summariesFirst.filter((thing) => {
      const family = familyOf(thing);
      if (family === undefined) return true;
      const key = acrossSites ? family : (thing.site ?? family);
      const peers = leaders.get(key) ?? [];
      const leader = peers.find((peer) => familyOf(peer) === family);
      if (!leader) leaders.set(key, [...peers, thing]);
      // A second summary has members of its own, which share its cells.
      if (!leader || (thing.summary && thing.summary !== leader.summary)) return true;
      this.fold(thing, leader);
      if (acrossSites && leader.summary) leader.summary.isCrowd = true;
      return false;
    });
  }

  /**
   * Each pass of a loop makes its objects anew. Folding them into those of the passes before lets
   * the loop see whether they hold anything new, and so come to rest.
   */
  foldRepeats(before: Value, after: Value, loopStart: number): void {
    if (before.things === after.things) return;
    const earlier = before.things.filter(({ birth }) => birth > loopStart);
    if (earlier.length === 0) return;
    for (const thing of after.things) {
      const family = thing.summary || before.things.includes(thing) ? undefined : familyOf(thing);
      const twin =
        family && earlier.find((old) => old.site === thing.site && familyOf(old) === family);
      if (twin && thing.birth > loopStart) this.fold(thing, twin);
    }
  }

  private fold(member: Thing, leader: Thing): void {
    // One thing serves every use of a name, so it must not take on another's cells.
    if (!member.site && member.kind === 'external') return;
    const summary = (leader.summary ??= leader);
    if (member.summary) return;
    const { fields, restCell, keysCell, orderCell, isOpen } = member;
    const shared = (summary.fields ??= new Map<string, Cell>());
    summary.isMany = member.isMany = true;
    summary.isOpen ||= isOpen;
    summary.items = joinItems(summary, member);
    summary.sizeMeaning ??= member.sizeMeaning;
    summary.ties ??= member.ties;
    member.summary = summary;
    member.fields = shared;
    this.depth++;
    member.restCell = this.absorb(summary.rest, restCell);
    member.keysCell = this.absorb(summary.keys, keysCell);
    member.orderCell = this.absorb(summary.order, orderCell);
    for (const [key, cell] of fields ?? []) {
      this.absorb(shared.get(key) ?? summary.define(key, UNDEFINED), cell);
    }
    this.depth--;
  }

  private absorb(target: Cell, source: Cell | undefined): Cell {
    if (!source || source === target) return target;
    target.accessor ??= source.accessor;
    target.inbox ??= source.inbox;
    for (const watcher of source.watchers ?? []) (target.watchers ??= new Set()).add(watcher);
    const value = join(target.value, source.value);
    if (value !== target.value) this.store.raiseFloor(target, value);
    return target;
  }
}
