import type { Agenda, Pending, Trial } from './agenda.js';
import type { Knowledge, Lesson } from './lesson.js';
import { NEW } from './novelty.js';

/** What did not work may work in another state, so everything gets another try now and then. */
const RUNS_BETWEEN_RETRIES = 1500;
/** By rank, how many trials in a row may show nothing before the next of their origin drop one. */
const PATIENCE = [5, 15];

/** Puts a lesson's trials on the agenda, and holds back those that are unlikely to pay. */
export class FollowUps {
  private readonly tries = new Map<string, number>();
  private readonly misses = new Map<string, number>();

  constructor(
    private readonly agenda: Agenda,
    private readonly known: Knowledge,
    private readonly builtIns: ReadonlySet<string>,
  ) {}

  /** Counts a try of the idea with this id, if it has had fewer than `times`. */
  isDue(id: string, times = 1): boolean {
    const tries = this.tries.get(id) ?? 0;
    if (tries >= times + Math.floor(this.known.runs / RUNS_BETWEEN_RETRIES)) return false;
    this.tries.set(id, tries + 1);
    return true;
  }

  startGroup(): void {
    this.agenda.startGroup();
  }

  /** For a command's name, or a field that the furthest message of its kind lacked or got wrong. */
  open(lesson: Lesson, pending: Pending, namesCommand = false): void {
    const { kind, visit } = lesson.seen;
    const isSettled = this.builtIns.has(kind) && !visit.hasEffect && !namesCommand;
    if (visit.move.readonly || isSettled) this.agenda.add(NEW.inDegree, pending);
    else this.agenda.ahead(pending);
  }

  /**
   * Trials of one `origin` are put off once they stop giving anything. One helper may check every
   * field of every command, and breaking its limit a tenth time teaches nothing.
   */
  add(lesson: Lesson, rank: number, pending: Pending, origin?: string): void {
    const { kind, visit } = lesson.seen;
    // The first commands are often learned while a junk message's trials still wait.
    const isJunk = (): boolean => this.known.hasCommands && kind === '' && !visit.hasEffect;
    const isMinor = visit.move.readonly || (isJunk() && lesson.newness > NEW.anywhere);
    if (isMinor || rank >= NEW.inDegree) return this.agenda.add(NEW.inDegree, pending);
    this.agenda.add(rank, () => {
      // The project's own commands go first.
      if (this.builtIns.has(kind)) return void this.agenda.add(NEW.inDegree, pending);
      const isSpent = (this.misses.get(origin ?? '') ?? 0) >= (PATIENCE[rank] as number);
      if (isSpent || (isJunk() && rank > NEW.anywhere))
        return void this.add(lesson, rank + 1, pending, origin);
      const trial = pending();
      return trial && { ...trial, origin };
    });
  }

  noteResult({ origin }: Trial, hasGained: boolean): void {
    if (origin) this.misses.set(origin, hasGained ? 0 : (this.misses.get(origin) ?? 0) + 1);
  }
}
