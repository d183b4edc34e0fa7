import type { Goal, Trial } from './agenda.js';
import { Approaches } from './approaches.js';
import type { Flip } from './flips.js';
import type { FollowUps } from './follow-ups.js';
import { offersWords, type Lesson } from './lesson.js';
import { distanceOf, NEW, type Novelty } from './novelty.js';
import { isOrder, outcomeOf, type Event, type Observation } from './observation.js';
import type { Values } from './values.js';

const MAX_DETOURS = 3;
const MAX_PLANS_FOR_A_DETOUR = 8;
const LOOKS_AT_KNOWN_RUNS = 12;
const EVENTS_REPAIRED = 12;

/** An event whose other outcome is worth trying for. */
interface Aim {
  event: Event;
  outcome: number;
  rank: number;
  /** The command that it belongs to. For one that chooses a command, what was chosen before it. */
  kind: string;
  choosesCommand: boolean;
  isUrgent: boolean;
  /** Given where that outcome would be new, and is worth a detour. */
  goal?: Goal;
}

const routeOf = ({ events }: Observation): Set<number> =>
  new Set(events.map(({ site, holds }) => outcomeOf(site, holds)));

/** Decides which comparisons to turn, and how soon. */
export class Aims {
  constructor(
    private readonly followUps: FollowUps,
    private readonly novelty: Novelty,
    private readonly values: Values,
  ) {}

  aimAt(event: Event, lesson: Lesson, isNearer: boolean): void {
    const { seen, newness } = lesson;
    const { type, site, holds, field } = event;
    if (type === 'touch') return;
    const rank = this.rankOf(event, lesson);
    const hasWords = newness <= NEW.forItsKind && offersWords(event, this.values);
    if (rank === NEW.not && !hasWords) return;
    const chosenAt = field ? seen.selectors.indexOf(field.path) : -1;
    const choosesCommand = chosenAt >= 0;
    const kind = choosesCommand ? seen.kind.split(' ', chosenAt).join(' ') : seen.kind;
    const outcome = outcomeOf(site, holds);
    const isUrgent = rank < NEW.inDegree && !choosesCommand;
    const isFirst = isUrgent && this.novelty.ofOpposite(seen.kind, event) === NEW.anywhere;
    const lookId = `${isUrgent && kind} ${outcome} look`;
    if (newness === NEW.not && !lesson.record && !this.followUps.isDue(lookId, LOOKS_AT_KNOWN_RUNS))
      return;

    const goal = isFirst ? { outcome: outcome ^ 1, route: routeOf(seen), targets: [] } : undefined;
    const aim = { event, outcome, rank, kind, choosesCommand, isUrgent, goal };
    if (!lesson.background.has(event)) this.flip(aim, lesson, hasWords || choosesCommand);
    if (!choosesCommand) this.approach(aim, lesson, isNearer);
  }

  /** A larger withdrawal may fail on the balance first. This keeps it, and mends the balance. */
  pursue(goal: Goal, lesson: Lesson): void {
    const { seen, flips } = lesson;
    const route = routeOf(seen);
    const isOnCourse = route.has(goal.outcome) || route.has(goal.outcome ^ 1);
    if (isOnCourse || goal.targets.length >= MAX_DETOURS) return;
    const turn = seen.events.find(({ site, holds }) => {
      const outcome = outcomeOf(site, holds);
      return !goal.route.has(outcome) && goal.route.has(outcome ^ 1);
    });
    const origin = `${goal.outcome} detour`;
    if (!turn || !this.followUps.isDue(`${origin} ${turn.site} ${goal.targets.join()}`, 3)) return;

    let ways: Flip[] = flips.of(turn).filter(({ target }) => !goal.targets.includes(target));
    if (ways.length === 0 && distanceOf(turn) !== undefined) {
      const approaches = new Approaches(seen, flips, this.values);
      const nudges = approaches.nudges(turn.a as number, turn.b as number, flips.earlier);
      ways = nudges.map((plan) => ({ target: 'total', plan: () => plan }));
    }
    for (const { target, plan } of ways.slice(0, MAX_PLANS_FOR_A_DETOUR)) {
      const next = { ...goal, targets: [...goal.targets, target] };
      this.followUps.add(lesson, NEW.forItsKind, () => ({ ...plan(), goal: next }), origin);
    }
  }

  /**
   * Sends a refused move again, with the id, the sender or the amount that the contract wanted. A walk
   * goes on with it at once, so its trial is given back.
   */
  repair({ repairs = 0, walk }: Trial, lesson: Lesson): Trial | undefined {
    const { events, selectors, kind } = lesson.seen;
    for (const event of events.slice(-EVENTS_REPAIRED).reverse()) {
      const { type, holds, field, site } = event;
      // A price that no input sets is met by raising what an earlier move paid in.
      const isShortfall = walk === undefined && isOrder(type) && lesson.decisive.has(event);
      const isRefusal =
        type === 'key' || type === 'equal' ? !holds : field && distanceOf(event) !== undefined;
      if (!(isRefusal || isShortfall) || (field && selectors.includes(field.path))) continue;
      const flip = lesson.flips
        .of(event)
        .find(
          ({ target, word }) =>
            (isShortfall || !target.startsWith('earlier')) && (word === undefined || field),
        );
      if (!flip) continue;
      const trial = { ...flip.plan(), repairs: repairs - 1, walk };
      if (walk !== undefined) return trial;
      this.followUps.add(lesson, NEW.anywhere, () => trial, `${kind} ${site} repair`);
      break;
    }
    return undefined;
  }

  /** Breaking a limit that has no code behind it is worth little, and can wait. */
  private rankOf(event: Event, { seen, decisive, record, newness }: Lesson): number {
    const promise = this.novelty.ofOpposite(seen.kind, event);
    const isSingle = seen.visit.move.inputs.length <= 1;
    if (decisive.has(event) && record)
      return promise === NEW.not && event.holds ? NEW.forItsKind : NEW.anywhere;
    if (promise === NEW.anywhere && this.novelty.guardsNewCode(event.site))
      return isSingle || newness === NEW.anywhere ? NEW.anywhere : NEW.inDegree;
    if (promise === NEW.not || !isSingle) return NEW.not;
    return decisive.has(event) ? NEW.forItsKind : NEW.inDegree;
  }

  private flip(aim: Aim, lesson: Lesson, mayNameCommands: boolean): void {
    const { followUps } = this;
    const { event, outcome, rank, kind, choosesCommand, isUrgent, goal } = aim;
    const { flips, record, decisive } = lesson;
    const id = isUrgent ? `${kind} ${outcome} ${decisive.has(event) && record}` : outcome;
    const due = new Map<string, boolean>();
    for (const { target, word, plan } of flips.of(event)) {
      // Another command is the same find, whichever one it is reached from.
      const isOnce = word !== undefined && (choosesCommand || !record);
      const flipId = `${isOnce ? `${kind} ${outcome}` : id} ${target} ${word}`;
      const times = word === undefined && !record ? 2 : 1;
      if (!due.has(flipId)) due.set(flipId, followUps.isDue(flipId, times));
      if (!due.get(flipId)) continue;

      if (word !== undefined && mayNameCommands) {
        followUps.open(lesson, plan, true);
      } else {
        const pursued = word === undefined ? goal && { ...goal, targets: [target] } : undefined;
        const origin = `${outcome} ${target.startsWith('/') ? 'field' : target}`;
        const trial = (): Trial => ({ ...plan(), goal: pursued });
        if (record && decisive.has(event) && rank === NEW.anywhere) followUps.open(lesson, trial);
        else followUps.add(lesson, rank, trial, origin);
      }
    }
  }

  private approach(
    { event, outcome, kind, isUrgent, goal }: Aim,
    lesson: Lesson,
    isNearer: boolean,
  ): void {
    const { seen, flips, background } = lesson;
    const distance = distanceOf(event);
    if (distance === undefined || this.novelty.ofOpposite(seen.kind, event) === NEW.not) return;
    const id = `${isUrgent && !goal ? kind : isUrgent} ${outcome} gap`;
    const isClosingIn = isNearer && (isUrgent || seen.visit.hasEffect);
    if (!this.followUps.isDue(id, isUrgent ? 2 : 1) && !isClosingIn) return;
    const rank = isUrgent && !event.field && !background.has(event) ? NEW.forItsKind : NEW.inDegree;
    this.followUps.startGroup();
    for (const plan of new Approaches(seen, flips, this.values).of(event, distance))
      this.followUps.add(lesson, rank, () => ({ ...plan, goal }));
  }
}
