import type { Instrumented } from '../coverage/instrument.js';
import { foldedText, isOrder, outcomeOf, type Event, type Observation } from './observation.js';
import { isLeaf } from './slots.js';

/** How much of a run had not been seen, the most first. Also the queues that its follow-ups join. */
export const NEW = { anywhere: 0, forItsKind: 1, inDegree: 2, not: 3 } as const;
export type Newness = (typeof NEW)[keyof typeof NEW];

const POINTS_GUARDED = 6;
const MAX_KINDS = 300;
const MAX_REPLY_SHAPES = 30;
const MAX_INDEX_TOLD_APART = 4;
const MAX_READ_PATHS = 200;

class Features {
  readonly points = new Set<number>();
  readonly outcomes = new Set<number | string>();
  readonly reads = new Set<string>();
  readonly replies = new Set<string>();
}

function isAdded<Item>(set: Set<Item>, item: Item, max = Infinity): boolean {
  const { size } = set;
  return size < max && set.add(item).size > size;
}

/** One helper may check every field, so an outcome is told apart by the field that it was for. */
const outcomeFor = ({ site, field }: Event, holds: boolean): number | string =>
  field ? `${outcomeOf(site, holds)} ${field.path}` : outcomeOf(site, holds);

/** How far a comparison of numbers was from its other outcome. */
export function distanceOf({ type, holds, a, b }: Event): number | undefined {
  const isMeasured = isOrder(type) || (type === 'equal' && !holds);
  return isMeasured && typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) : undefined;
}

/**
 * The complaints without what varies, so that each one of a validating package counts once. Only a
 * refusal has any, and a reply may repeat what was sent.
 */
function shapesOf({ complaints, fields }: Observation): string[] {
  const whole = complaints.join().replace(/[\w.-]*\d[\w.-]*/g, '');
  const sent = new Set(fields.flatMap(({ value }) => (isLeaf(value) ? foldedText(value) : [])));
  return [
    whole,
    whole.replace(/[\p{L}_.-]+/gu, (word) => (sent.has(word.toLowerCase()) ? '' : word)),
  ];
}

/** All that the runs so far have shown. */
export class Novelty {
  private readonly all = new Features();
  private readonly byKind = new Map<string, Features>();
  private readonly degrees = new Set<number | string>();
  private readonly nearest = new Map<number, number>();
  private readonly unreachedAfter = new Map<number, number[]>();

  private readonly idlePoints = new Set<number>();
  /** Kinds that the runtime package has answered in full, without a line of the project's own. */
  readonly builtIns = new Set<string>();

  constructor(private readonly code: Instrumented) {}

  /** Whether code shortly after a site has never run. */
  guardsNewCode(site: number): boolean {
    const points =
      this.unreachedAfter.get(site) ?? this.code.pointsAfter(site).slice(0, POINTS_GUARDED);
    const unreached = points.filter((point) => !this.all.points.has(point));
    this.unreachedAfter.set(site, unreached);
    return unreached.length > 0;
  }

  /** How many statements that a kind ran are followed by one that never has. */
  frontierOf(kind: string, isOwnOnly = false): number {
    const { points } = this.code;
    const isStop = (point: number): boolean =>
      points[point + 1]?.isBranch === false &&
      !this.all.points.has(point + 1) &&
      !(isOwnOnly && (points[point]?.isRuntime || this.idlePoints.has(point)));
    return [...(this.byKind.get(kind)?.points ?? [])].filter(isStop).length;
  }

  /** How new the other outcome of an event would be. */
  ofOpposite(kind: string, event: Event): Newness {
    if (!this.all.outcomes.has(outcomeOf(event.site, !event.holds))) return NEW.anywhere;
    const isSeen = this.byKind.get(kind)?.outcomes.has(outcomeFor(event, !event.holds)) ?? true;
    return isSeen ? NEW.not : NEW.forItsKind;
  }

  /** Takes in a run. `nearer` are its events that came closer than any to an unseen outcome. */
  add(seen: Observation, previousKind: string): { newness: Newness; nearer: Event[] } {
    const { kind, visit, hits, events, reads } = seen;
    // A read request mostly runs the code of an input, so only what is new anywhere counts there.
    const isSingle = visit.move.inputs.length <= 1 && !visit.move.readonly;
    if (isSingle && !this.byKind.has(kind) && this.byKind.size < MAX_KINDS)
      this.byKind.set(kind, new Features());
    const own = this.byKind.get(kind);
    let newness: Newness = NEW.not;
    const count = (isNew: boolean | undefined, level: Newness): void => {
      if (isNew && level < newness) newness = level;
    };

    for (let index = 0; index < hits.length; index += 2) {
      const [point, times] = [hits[index] as number, hits[index + 1] as number];
      count(isAdded(this.all.points, point), NEW.anywhere);
      count(own && isAdded(own.points, point), NEW.forItsKind);
      count(
        own && isAdded(this.degrees, point * 8 + Math.min(7, 32 - Math.clz32(times))),
        NEW.inDegree,
      );
    }
    for (const event of events) {
      count(isAdded(this.all.outcomes, outcomeOf(event.site, event.holds)), NEW.anywhere);
      count(own && isAdded(own.outcomes, outcomeFor(event, event.holds)), NEW.forItsKind);
    }
    if (own) {
      for (const { owner, name, isPresent } of reads) {
        const id = `${owner.name} ${name} ${isPresent}`;
        const isFar = Number(name) >= MAX_INDEX_TOLD_APART;
        count(!isFar && isAdded(own.reads, id, MAX_READ_PATHS), NEW.forItsKind);
      }
      const shapes = visit.hasEffect || (kind === '' && reads.length === 0) ? [] : shapesOf(seen);
      const isNew = shapes.length > 0 && !shapes.some((shape) => own.replies.has(shape));
      for (const shape of isNew ? shapes : [])
        count(isAdded(own.replies, shape, MAX_REPLY_SHAPES), NEW.forItsKind);
    }
    if (own && visit.hasEffect) {
      count(isAdded(own.outcomes, 'effect'), NEW.forItsKind);
      const isSameUser = visit.move.inputs[0]?.user === visit.parent?.move.inputs[0]?.user;
      count(isAdded(this.degrees, `${previousKind}>${kind} ${isSameUser}`), NEW.inDegree);
    }
    if (isSingle) this.noteBuiltIn(seen);
    const nearer = events.filter((event) => this.isNearer(event));
    count(nearer.length > 0, NEW.inDegree);
    return { newness, nearer };
  }

  private noteBuiltIn({ kind, visit, hits, complaints }: Observation): void {
    const points = hits.filter((_, index) => index % 2 === 0);
    if (visit.move.inputs.length === 0) for (const point of points) this.idlePoints.add(point);
    const isOwn = (point: number): boolean =>
      !this.code.points[point]?.isRuntime && !this.idlePoints.has(point);
    const wasRefused = complaints.length > 1;
    if (points.some(isOwn)) this.builtIns.delete(kind);
    else if (kind !== '' && !wasRefused) this.builtIns.add(kind);
  }

  private isNearer(event: Event): boolean {
    const distance = distanceOf(event);
    if (distance === undefined || this.all.outcomes.has(outcomeOf(event.site, !event.holds)))
      return false;
    const best = this.nearest.get(event.site) ?? Infinity;
    // Far from a limit, one step closer is no news.
    if (distance >= (best > 32 ? best * 0.75 : best)) return false;
    this.nearest.set(event.site, distance);
    return true;
  }
}
