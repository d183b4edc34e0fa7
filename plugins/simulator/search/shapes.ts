import type { Trial } from './agenda.js';
import type { FollowUps } from './follow-ups.js';
import { offersWords, type Knowledge, type Lesson } from './lesson.js';
import { NEW } from './novelty.js';
import { reachOf, type Event, type Observation } from './observation.js';
import { isLeaf, isObject, type Json } from './slots.js';
import type { Values } from './values.js';
import type { Field } from './visit.js';

const MAX_NEW_FIELDS = 24;
const MAX_LIST_INDEX = 8;
const MAX_GUESSES = 80;
const COMMON_TYPES = 4;
const LIKELY_TYPES = 6;
const COMMAND_LIKE = /^[a-z][\w.:/-]*$/i;
/** A message with one of these works only once, so it is added only if nothing works without. */
const REPLAY_GUARD = /^(?:seq|sequence|nonce|request_?id|idempotency_?key)$/i;
const RUNS_TO_STALL = { withNone: 60, withCommands: 600 };
const PAIR_SEPARATORS = ['&', ' ', ';'];
const IN_NESTED_LIST = /\/\d+\/\d+$/;

const wordsIn = (texts: string[]): Set<string> =>
  new Set(texts.flatMap((text) => text.match(/[\w.:/-]*\w/g) ?? []));

const eventsOf = ({ events }: Observation, field: Field): Event[] =>
  events.filter((event) => event.field === field);

const planWith =
  ({ flips }: Lesson, field: Field, value: Json) =>
  (): Trial =>
    flips.edit({ field, data: field.put(value) }).plan();

/** Learns which fields a message has, and of which types. */
export class Shapes {
  constructor(
    private readonly followUps: FollowUps,
    private readonly known: Knowledge,
    private readonly values: Values,
  ) {}

  /** Gives the input the properties that were asked of it in vain. */
  addFields(lesson: Lesson): void {
    const missing = new Map<Field, string[]>();
    for (const { owner, name, isPresent } of lesson.seen.reads)
      if (!isPresent) missing.set(owner, [...(missing.get(owner) ?? []), name]);
    for (const [owner, names] of missing) this.extend(lesson, owner, names, NEW.anywhere);
    if (lesson.seen.visit.move.inputs.length !== 1) return;
    this.addUnwatchedFields(lesson);
    // An object that is listed and never asked for a name is a table, whose keys are data.
    for (const owner of lesson.seen.copied) {
      const isEmpty = isObject(owner.value) && Object.keys(owner.value).length === 0;
      if (
        !isEmpty ||
        missing.has(owner) ||
        !this.followUps.isDue(`${lesson.seen.kind} key ${owner.path.replace(/\d+/g, '')}`)
      )
        continue;
      this.followUps.add(
        lesson,
        NEW.forItsKind,
        planWith(lesson, owner, { [this.values.word()]: this.values.number() }),
      );
    }
  }

  /** Tries other types: soon in the field that was looked at last, and in time in every field. */
  retype(lesson: Lesson): void {
    const { seen, record } = lesson;
    const { kind, suspect, visit, complaints } = seen;
    if (visit.move.inputs.length !== 1) return;
    // A reply may repeat a field's name, but an error that names it is about it.
    const blamed = wordsIn(complaints.slice(1));
    for (const field of seen.fields.filter((each) => this.mayRetype(seen, each))) {
      const { path, name, value } = field;
      const isSuspect = !visit.hasEffect && (field === suspect?.field || blamed.has(name));
      const last = eventsOf(seen, field).at(-1);
      const isMistyped =
        this.values.isMadeUp(value) || (last?.type === 'touch' && last.isBeforeThrow === true);
      const isStuck = isSuspect && isMistyped && record !== undefined;
      const where = isStuck ? record : blamed.has(name) ? blamed.size : suspect?.site;
      const isDue = isSuspect
        ? this.followUps.isDue(`${kind} type ${path} ${where}`)
        : this.followUps.isDue(`type ${path}`, 2);
      if (!isDue) continue;

      this.tryTypes(lesson, field, isSuspect ? Infinity : COMMON_TYPES, isStuck);
      const isCompared = eventsOf(seen, field).some(
        ({ type }) => this.known.hasComparedCommands || (type !== 'touch' && type !== 'match'),
      );
      const isWanted = isSuspect || (!visit.hasEffect && !this.known.hasCommands);
      if (isWanted && !isCompared && isLeaf(value)) this.guessValues(lesson, field);
    }
  }

  /** A field of the same name in another command most likely wants the same. */
  rememberPassed({ events, suspect, visit, selectors }: Observation): void {
    for (const { field } of events) {
      if (!field?.name || field.isWord || selectors.includes(field.path)) continue;
      if (visit.hasEffect || field !== suspect?.field)
        this.values.remember(field.name, field.value);
    }
  }

  /** A copy of the input is not watched, so what any object lacked may be the input's. */
  private addUnwatchedFields(lesson: Lesson): void {
    const { seen, background } = lesson;
    const { kind, reads, events, fields, copied } = seen;
    const names = events
      .filter((event) => event.type === 'miss' && event.a === null && !background.has(event))
      .map(({ b }) => String(b))
      .filter((name) => !reads.some((read) => read.name === name));
    if (names.length === 0) return;
    for (const owner of reads.length === 0 ? fields : copied) {
      // An object whose one key is the command has room for no other.
      if (!seen.selectors.includes(`${owner.path}@key`))
        this.extend(lesson, owner, names, NEW.forItsKind);
    }
    // Taking a word apart as an object does not throw, and finds nothing either.
    for (const field of fields) {
      const isUnused =
        field.name && this.values.isMadeUp(field.value) && eventsOf(seen, field).length === 0;
      if (isUnused && this.followUps.isDue(`${kind} open ${field.path} ${lesson.record}`))
        this.followUps.add(lesson, NEW.forItsKind, planWith(lesson, field, {}));
    }
  }

  private extend(lesson: Lesson, owner: Field, asked: string[], rank: number): void {
    const { followUps, values } = this;
    const { kind, visit } = lesson.seen;
    const { value, user, path } = owner;
    const id = `${kind} add ${path} ${lesson.record}`;
    if (Array.isArray(value)) {
      const length = Math.max(...asked.map(Number).filter((index) => index < MAX_LIST_INDEX)) + 1;
      if (length <= value.length || !followUps.isDue(`${id} ${length}`)) return;
      const more = Array.from({ length: length - value.length }, () => values.word());
      return followUps.add(lesson, rank, planWith(lesson, owner, [...value, ...more]));
    }
    if (path === '' && typeof value === 'string') return this.addPairs(lesson, owner, asked, id);
    if (!isObject(value)) return;
    const names = [...new Set(asked)]
      .filter((name) => !(name in value) && (!REPLAY_GUARD.test(name) || this.isStalled()))
      .slice(0, MAX_NEW_FIELDS);
    if (names.length === 0 || !followUps.isDue(`${id} ${names.join()}`)) return;
    const guesses = names.map((name) => [name, values.guess(name, user)] as const);
    const isOpening = rank === NEW.anywhere && (lesson.record !== undefined || visit.hasEffect);
    const add = (plan: () => Trial): void =>
      isOpening ? followUps.open(lesson, plan) : followUps.add(lesson, rank, plan);
    add(planWith(lesson, owner, { ...value, ...Object.fromEntries(guesses) }));
    // One of them may be optional, and spoil the rest with a wrong guess.
    for (const [name, guess] of guesses.length > 1 ? guesses : []) {
      if (!followUps.isDue(`${kind} add ${path} ${name} alone ${visit.hasEffect}`)) continue;
      const plan = planWith(lesson, owner, { ...value, [name]: guess });
      if (visit.hasEffect) add(plan);
      else followUps.add(lesson, rank + 1, plan);
    }
  }

  private isStalled(): boolean {
    const { runs, hasCommands, hasAccepted } = this.known;
    return !hasAccepted && runs > RUNS_TO_STALL[hasCommands ? 'withCommands' : 'withNone'];
  }

  /** A text may hold its fields as `name=value`. */
  private addPairs(lesson: Lesson, owner: Field, asked: string[], id: string): void {
    const text = String(owner.value);
    const names = [...new Set(asked)].filter((name) => !text.includes(`${name}=`));
    if (names.length === 0 || !this.followUps.isDue(`${id} pairs ${names.join()}`)) return;
    const pairs = names.map((name) => `${name}=${String(this.values.guess(name, owner.user))}`);
    const used = PAIR_SEPARATORS.filter((separator) => text.includes(separator));
    for (const separator of used.length > 0 ? used : PAIR_SEPARATORS) {
      const longer = [...(this.values.isMadeUp(text) ? [] : [text]), ...pairs].join(separator);
      this.followUps.add(lesson, NEW.forItsKind, planWith(lesson, owner, longer));
    }
  }

  /** Not what names the command, what has fields that were read, or a word that nothing looked at. */
  private mayRetype(seen: Observation, field: Field): boolean {
    const { path, isEnvelope, isWord } = field;
    const own = eventsOf(seen, field);
    const namesCommand =
      seen.selectors.some(
        (each) => `${path}#`.startsWith(`${each}#`) || each.startsWith(`${path}#`),
      ) || own.some((event) => offersWords(event, this.values));
    const isOpened = isEnvelope || seen.reads.some(({ owner }) => owner === field);
    return path !== '' && !namesCommand && !isOpened && !(isWord && own.length === 0);
  }

  private tryTypes(lesson: Lesson, field: Field, count: number, isUrgent: boolean): void {
    const { followUps, known } = this;
    const { kind } = lesson.seen;
    const depth = known.depths.get(kind);
    const takesLeaves = field.isWord || IN_NESTED_LIST.test(field.path);
    const others = this.values
      .ofEachType(field.user)
      .filter((other) => !takesLeaves || isLeaf(other));
    followUps.startGroup();
    for (const [place, other] of others.slice(0, count).entries()) {
      const plan = planWith(lesson, field, other);
      const later = (): undefined => void followUps.add(lesson, NEW.inDegree, plan);
      // Once a message of this kind has got further, the other types can wait.
      const unlessPassed = (): Trial | undefined =>
        known.depths.get(kind) === depth ? plan() : later();
      if (!isUrgent) later();
      else if (place < LIKELY_TYPES) followUps.open(lesson, unlessPassed);
      else followUps.add(lesson, NEW.anywhere, unlessPassed);
    }
  }

  /** For a field that is compared where nothing is watched, as in a package or a file's name. */
  private guessValues(lesson: Lesson, field: Field): void {
    const { followUps, known } = this;
    const { seen } = lesson;
    const { strings, numbers } = this.values.literals;
    if (!followUps.isDue(`${seen.kind} guess ${field.path} ${typeof field.value}`, 2)) return;
    const spelled =
      typeof field.value === 'number' ? numbers : strings.filter((each) => COMMAND_LIKE.test(each));
    const complaint = wordsIn(seen.complaints);
    const named = spelled.filter((each) => complaint.has(String(each)));
    const guess = { path: field.path, reach: reachOf(seen) };
    // A command that was compared in sight since shows that this field was not the one.
    const isMoot = (): boolean => seen.kind === '' && known.hasComparedCommands;
    followUps.startGroup();
    for (const value of [...new Set([...named, ...spelled])].slice(0, MAX_GUESSES)) {
      const rank = named.includes(value) || !known.hasCommands ? NEW.forItsKind : NEW.inDegree;
      followUps.add(lesson, rank, () =>
        isMoot() ? undefined : { ...planWith(lesson, field, value)(), guess },
      );
    }
  }
}
