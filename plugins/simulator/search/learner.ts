import type { Agenda, Goal, Trial } from './agenda.js';
import { Approaches } from './approaches.js';
import { Flips, type Flip } from './flips.js';
import { distanceOf, NEW, type Newness, type Novelty } from './novelty.js';
import { outcomeOf, type Event, type Observation } from './observation.js';
import { isObject, type Json } from './slots.js';
import type { Values } from './values.js';
import { leavesOf, type Field } from './visit.js';

const MAX_NEW_FIELDS = 24;
const MAX_LIST_INDEX = 8;
const MAX_DETOURS = 3;
const MAX_PLANS_FOR_A_DETOUR = 8;
const MAX_WORDS_TRIED = 80;
/** What did not work may work in another state, so everything gets another try now and then. */
const RUNS_BETWEEN_RETRIES = 1500;

interface Lesson {
  seen: Observation;
  flips: Flips;
  newness: Newness;
}

/** Turns what a run showed into the trials that should get further. */
export class Learner {
  private readonly tries = new Map<string, number>();
  /** Comparisons that an empty ledger makes too, such as of settings. No command owns them. */
  private readonly background = new Set<string>();
  private runs = 0;

  constructor(
    private readonly agenda: Agenda,
    private readonly novelty: Novelty,
    private readonly values: Values,
  ) {}

  learn(seen: Observation, newness: Newness, nearer: Event[], trial?: Trial): void {
    const { visit, events } = seen;
    if (visit.depth <= 2 && visit.move.inputs.length === 0 && !visit.parent?.move.inputs.length)
      for (const { site, a, b } of events) this.background.add(`${site} ${a} ${b}`);
    this.runs++;
    const lesson = { seen, newness, flips: new Flips(seen, this.values) };
    this.addFields(lesson);
    if (newness <= NEW.forItsKind) this.retype(lesson);
    // The last events decided how the run ended.
    for (const event of events.toReversed()) this.aimAt(event, lesson, nearer.includes(event));
    if (trial?.goal) this.pursue(trial.goal, lesson);
    if (trial?.repairs && !visit.hasEffect) this.repair(trial, lesson);
  }

  private isDue(id: string, times: number): boolean {
    const tries = this.tries.get(id) ?? 0;
    if (tries >= times + Math.floor(this.runs / RUNS_BETWEEN_RETRIES)) return false;
    this.tries.set(id, tries + 1);
    return true;
  }

  private add({ seen }: Lesson, rank: number, pending: () => Trial): void {
    this.agenda.add(seen.visit.move.readonly ? NEW.inDegree : rank, pending);
  }

  private put(lesson: Lesson, rank: number, field: Field, value: Json): void {
    this.add(lesson, rank, () => lesson.flips.edit({ field, data: field.put(value) }).plan());
  }

  /** Gives the input the properties that were asked of it in vain. */
  private addFields(lesson: Lesson): void {
    const { kind, reads, events, fields } = lesson.seen;
    const missing = new Map<Field, Set<string>>();
    for (const { owner, name, isPresent } of reads)
      if (!isPresent) missing.set(owner, (missing.get(owner) ?? new Set<string>()).add(name));
    for (const [owner, names] of missing) this.extend(lesson, owner, [...names], NEW.anywhere);

    // A copy of the input is not watched, so what any object lacked may be the input's.
    const names = events
      .filter(
        ({ type, site, a, b }) =>
          type === 'miss' && a === null && !this.background.has(`${site} ${a} ${b}`),
      )
      .map(({ b }) => String(b))
      .filter((name) => !reads.some((read) => read.name === name));
    if (names.length === 0 || kind.startsWith('(2)')) return;
    for (const owner of fields) this.extend(lesson, owner, names, NEW.forItsKind);
  }

  private extend(lesson: Lesson, owner: Field, asked: string[], rank: number): void {
    const { value, user } = owner;
    const id = `${lesson.seen.kind} add ${owner.path}`;
    if (Array.isArray(value)) {
      const length = Math.max(...asked.map(Number).filter((index) => index < MAX_LIST_INDEX)) + 1;
      if (length <= value.length || !this.isDue(`${id} ${length}`, 1)) return;
      const more = Array.from({ length: length - value.length }, () => this.values.word());
      return this.put(lesson, rank, owner, [...value, ...more]);
    }
    if (!isObject(value)) return;
    const names = [...new Set(asked)].filter((name) => !(name in value)).slice(0, MAX_NEW_FIELDS);
    if (names.length === 0 || !this.isDue(`${id} ${names.join()}`, 1)) return;
    const guesses = names.map((name) => [name, this.values.guess(name, user)] as const);
    this.put(lesson, rank, owner, { ...value, ...Object.fromEntries(guesses) });
    // One of them may be optional, and spoil the rest with a wrong guess.
    for (const [name, guess] of guesses.length > 1 ? guesses : [])
      if (this.isDue(`${id} ${name} alone`, 1))
        this.put(lesson, rank + 1, owner, { ...value, [name]: guess });
  }

  /** Tries other types: soon in the field that was looked at last, and in time in every field. */
  private retype(lesson: Lesson): void {
    const { kind, fields, selectors, suspect, visit, events, reads } = lesson.seen;
    if (visit.move.inputs.length !== 1) return;
    const complaint = new Set(leavesOf(visit.move.replies ?? []).map(({ value }) => value));
    for (const field of fields) {
      const { path, name, value } = field;
      const isRead = reads.some(({ owner }) => owner === field);
      if (path === '' || selectors.includes(path) || (isRead && isObject(value))) continue;
      const isSuspect = !visit.hasEffect && (field === suspect?.field || complaint.has(name));
      const id = `${kind} type ${path}`;
      const where = complaint.has(name) ? [...complaint].length : suspect?.site;
      if (!this.isDue(isSuspect ? `${id} ${where}` : id, 1)) continue;
      for (const [index, other] of this.values.ofEachType(field.user).entries())
        this.put(lesson, isSuspect && index < 9 ? NEW.forItsKind : NEW.inDegree, field, other);

      // It was compared where nothing is watched, in a package or a database.
      const isUnseen = !events.some((event) => event.field === field && event.type !== 'touch');
      if (!isSuspect || !isUnseen || !this.isDue(`${kind} words ${path}`, 1)) continue;
      const words = new Set([...complaint, ...this.values.literals.strings]);
      for (const word of [...words]
        .filter((each) => !/\s/.test(String(each)))
        .slice(0, MAX_WORDS_TRIED))
        this.put(lesson, kind === '' ? NEW.forItsKind : NEW.inDegree, field, word);
    }
  }

  private aimAt(event: Event, lesson: Lesson, isNearer: boolean): void {
    const { seen, flips, newness } = lesson;
    const { type, site, holds, a, b, field } = event;
    if (type === 'touch') return;
    const promise = this.novelty.ofOpposite(seen.kind, event);
    if (promise === NEW.not && newness > NEW.forItsKind) return;
    // Another command is the same find, whichever one it is reached from.
    const chosenAt = field ? seen.selectors.indexOf(field.path) : -1;
    const isBackground = !field && this.background.has(`${site} ${a} ${b}`);
    const kind = isBackground
      ? ''
      : chosenAt < 0
        ? seen.kind
        : seen.kind.split(' ', chosenAt).join(' ');
    const id = `${kind} ${outcomeOf(site, holds)}`;
    if (newness === NEW.not && !this.isDue(`${id} look`, 12)) return;

    const goal = (targets: string[]): Goal | undefined =>
      promise === NEW.anywhere && chosenAt < 0
        ? { outcome: outcomeOf(site, !holds), route: routeOf(seen), targets }
        : undefined;
    const due = new Map<string, boolean>();
    for (const { target, word, plan } of isBackground ? [] : flips.of(event)) {
      const flipId = `${id} ${target} ${word ?? ''}`;
      if (!due.has(flipId))
        due.set(flipId, this.isDue(flipId, word === undefined && promise !== NEW.not ? 3 : 1));
      const rank = word === undefined ? promise : Math.min(promise, NEW.forItsKind);
      const aim = word === undefined ? goal([target]) : undefined;
      if (due.get(flipId)) this.add(lesson, rank, () => ({ ...plan(), goal: aim }));
    }

    const distance = distanceOf(event);
    if (distance === undefined || promise === NEW.not || chosenAt >= 0) return;
    if (!this.isDue(`${id} gap`, promise === NEW.anywhere ? 2 : 1) && !isNearer) return;
    const rank =
      promise === NEW.anywhere && !field && !isBackground ? NEW.forItsKind : NEW.inDegree;
    const aim = goal([]);
    for (const plan of new Approaches(seen, flips, this.values).of(event, distance))
      this.add(lesson, rank, () => ({ ...plan, goal: aim }));
  }

  /** A larger withdrawal may fail on the balance first. This keeps it, and mends the balance. */
  private pursue(goal: Goal, lesson: Lesson): void {
    const { seen, flips } = lesson;
    const route = routeOf(seen);
    const isOnCourse = route.has(goal.outcome) || route.has(goal.outcome ^ 1);
    if (isOnCourse || goal.targets.length >= MAX_DETOURS) return;
    const turn = seen.events.find(({ site, holds }) => {
      const outcome = outcomeOf(site, holds);
      return !goal.route.has(outcome) && goal.route.has(outcome ^ 1);
    });
    if (!turn || !this.isDue(`${goal.outcome} detour ${turn.site} ${goal.targets.join()}`, 3))
      return;
    const direct = flips.of(turn).filter(({ target }) => !goal.targets.includes(target));
    const isNumeric = direct.length === 0 && distanceOf(turn) !== undefined;
    const nudges = isNumeric
      ? new Approaches(seen, flips, this.values).nudges(turn.a as number, turn.b as number)
      : [];
    const earlier = nudges.filter(({ moves }) => moves.length > 1);
    const ways: Flip[] = [
      ...direct,
      ...earlier.map((plan) => ({ target: 'total', plan: () => plan })),
    ];
    for (const { target, plan } of ways.slice(0, MAX_PLANS_FOR_A_DETOUR)) {
      const next = { ...goal, targets: [...goal.targets, target] };
      this.add(lesson, NEW.forItsKind, () => ({ ...plan(), goal: next }));
    }
  }

  /** Sends a refused move again, with the id, the sender or the amount that the contract wanted. */
  private repair({ repairs = 0, walk }: Trial, lesson: Lesson): void {
    const { events, selectors } = lesson.seen;
    for (const event of events.toReversed().slice(0, 12)) {
      const { type, holds, field } = event;
      const isRefusal =
        type === 'key' || type === 'equal' ? !holds : distanceOf(event) !== undefined && field;
      if (!isRefusal || (field && selectors.includes(field.path))) continue;
      const flip = lesson.flips
        .of(event)
        .find(({ target, word }) => !target.startsWith('earlier') && (word === undefined || field));
      if (!flip) continue;
      const trial = (): Trial => ({ ...flip.plan(), repairs: repairs - 1, walk: walk && 3 });
      return this.add(lesson, walk === undefined ? NEW.forItsKind : NEW.inDegree, trial);
    }
  }
}

const routeOf = ({ events }: Observation): Set<number> =>
  new Set(events.map(({ site, holds }) => outcomeOf(site, holds)));
