// Ways to give one comparison or look-up its other outcome, by changing what was sent or by whom.
import { editsFor, exactEdits, type Edit } from './correspondence.js';
import { isOrder, type Event, type Observation } from './observation.js';
import { isLeaf, isObject, numberIn, type Json } from './slots.js';
import { isPublicKey, type Values } from './values.js';
import { effectiveVisits, fieldsOf, replacing, withInput } from './visit.js';
import type { Field, Input, Plan, Visit } from './visit.js';

export interface Flip {
  /** What it changes: a path, the sender, or either in an earlier move. */
  target: string;
  /** The word of the source that it sends, if any. Each such word is worth a try of its own. */
  word?: string;
  plan(): Plan;
}

const MAX_EDITS = 3;
const IDS_TRIED = 3;
const SAMPLES_OF_A_PATTERN = 2;
const ENCODINGS = ['base64', 'base64url', 'hex'];

export class Flips {
  private earlierFields?: Field[];

  constructor(
    private readonly seen: Observation,
    private readonly values: Values,
  ) {}

  /** The fields of the moves that led here. What they stored is what this one is held against. */
  get earlier(): Field[] {
    const { parent } = this.seen.visit;
    return (this.earlierFields ??= parent ? effectiveVisits(parent).flatMap(fieldsOf) : []);
  }

  of(event: Event): Flip[] {
    const { type, holds, a, b } = event;
    if (isOrder(type)) return [...this.cross(a, b), ...this.cross(b, a)];
    if (type === 'split') return this.split(a, String(b));
    if (holds) return type === 'touch' ? [] : this.spoil(event);
    switch (type) {
      case 'equal':
        return [...this.make(a, b), ...this.make(b, a)];
      case 'key':
        return this.lookUp(a, b as Json[]);
      case 'match':
        return this.match(a, String(b));
      case 'absent':
        return this.append(b);
      case 'decode':
        return this.encode(a, String(b));
      case 'miss':
        return a === null ? [] : this.retype(a, String(b));
      default:
        return this.affix(type, String(a), String(b));
    }
  }

  edit({ field, data }: Edit, word?: string): Flip {
    return this.change(field.visit, field.input, { data }, field.path, word);
  }

  private change(
    visit: Visit,
    index: number,
    change: Partial<Input>,
    path: string,
    word?: string,
  ): Flip {
    const last = this.seen.visit;
    return {
      target: visit === last ? path : `earlier ${path}`,
      word,
      plan: () => replacing(last, visit, [withInput(visit.move, index, change)]),
    };
  }

  private here(seen: Json, wanted: Json, word?: string): Flip[] {
    const { fields } = this.seen;
    const holder =
      this.values.isMadeUp(seen) &&
      fields.find(({ value }) => isObject(value) && Object.hasOwn(value, seen));
    if (holder)
      return [this.edit({ field: holder, data: holder.put({ [String(wanted)]: {} }) }, word)];
    const edits = editsFor(fields, seen, wanted).slice(0, MAX_EDITS);
    return edits.map((edit) => this.edit(edit, word));
  }

  private make(seen: Json, wanted: Json): Flip[] {
    const isWord =
      this.values.isSpelledOut(wanted) || this.values.literals.numbers.includes(wanted as number);
    const here = this.here(seen, wanted, isWord ? String(wanted) : undefined);
    // A command's name is held against every other, which says nothing of earlier moves.
    if (this.isCommand(seen)) return here;
    const earlier = exactEdits(this.earlier, seen, wanted).slice(0, 2);
    return [...here, ...this.resend(seen, wanted), ...earlier.map((edit) => this.edit(edit))];
  }

  private isCommand(value: Json): boolean {
    return this.values.isSpelledOut(value) && exactEdits(this.seen.fields, value, value).length > 0;
  }

  /** Has the move sent by the user whom the contract wanted. */
  private resend(seen: Json, wanted: Json): Flip[] {
    const { visit } = this.seen;
    const index = visit.move.inputs.findLastIndex(({ user }) => this.values.keyOf(user) === seen);
    if (index < 0 || !isPublicKey(wanted)) return [];
    const user = this.values.userWith(wanted);
    if (this.values.isSpelledOut(wanted) || visit.depth === 1) this.values.enlist(user);
    return [this.change(visit, index, { user }, 'sender')];
  }

  private lookUp(key: Json, keys: Json[]): Flip[] {
    const words = keys.filter((each) => this.values.isSpelledOut(each));
    const ids = keys.filter((each) => !words.includes(each));
    // Small numbers may be opcodes, and each of those is a command.
    const isOpcode = (each: Json): boolean => (numberIn(each) ?? Infinity) < 256;
    const tried =
      this.seen.kind === '' && ids.every(isOpcode) ? ids : ids.slice(-IDS_TRIED).reverse();
    return [
      ...words.flatMap((word) => [...this.here(key, word, String(word)), ...this.store(word, key)]),
      ...tried.flatMap((id) =>
        tried === ids
          ? this.here(key, id, String(id))
          : [...this.make(key, id), ...this.store(id, key)],
      ),
    ];
  }

  /** Has an earlier move store the key that is looked for now. */
  private store(stored: Json, key: Json): Flip[] {
    const isSent = !isPublicKey(key) && exactEdits(this.seen.fields, key, key).length > 0;
    const edits = isSent ? [] : exactEdits(this.earlier, stored, key);
    return edits.slice(0, 1).map((edit) => this.edit(edit));
  }

  private cross(seen: Json, limit: Json): Flip[] {
    const [value, bound] = [numberIn(seen), numberIn(limit)];
    if (bound === undefined) return [];
    const step = value === undefined || value < bound ? 1 : -1;
    const wanted = value === bound ? [bound + 1, bound - 1] : [bound + step, bound];
    // One past the limit may leave nothing for the next move to spend.
    if (step > 0) wanted.push(bound + this.values.number());
    return wanted.flatMap((each) => [
      ...this.here(seen, each),
      ...exactEdits(this.earlier, seen, each)
        .slice(0, 2)
        .map((edit) => this.edit(edit)),
    ]);
  }

  /** Makes what matched match no more. */
  private spoil({ a, field }: Event): Flip[] {
    const { visit, selectors } = this.seen;
    const [first] = visit.move.inputs;
    if (field && !selectors.includes(field.path)) {
      const { value, user } = field;
      const key = this.values.keyOf(
        value === this.values.keyOf(user) ? this.values.otherThan(user) : user,
      );
      const other =
        typeof value === 'number' ? value + 1 : isPublicKey(value) ? key : this.values.word();
      return [this.edit({ field, data: field.put(other) })];
    }
    if (!first || a !== this.values.keyOf(first.user)) return [];
    const others = this.values.cast.filter((user) => user !== first.user).slice(0, 2);
    return others.map((user) => this.change(visit, 0, { user }, 'sender'));
  }

  private match(text: Json, pattern: string): Flip[] {
    // A key that no user holds leads nowhere.
    const { user = '' } = this.seen.fields[0] ?? {};
    const samples = Array.from({ length: SAMPLES_OF_A_PATTERN }, () =>
      this.values.matching(pattern),
    );
    // Few samples cover the short words of a choice, so each is tried by itself too.
    const choices = /\((?:\?:|\?<\w+>)?(\w+(?:\|\w+)+)\)/.exec(pattern);
    for (const choice of choices?.[1]?.split('|') ?? [])
      samples.push(this.values.matching(pattern.replace(choices?.[0] ?? '', choice)));
    const key = this.values.keyOf(this.values.otherThan(user));
    return [
      ...new Set(samples.map((sample) => (isPublicKey(sample ?? '') ? key : sample))),
    ].flatMap((sample) => (sample === undefined ? [] : this.here(text, sample, pattern)));
  }

  private affix(type: Event['type'], text: string, part: string): Flip[] {
    const word = this.values.word();
    const texts =
      type === 'endsWith' ? [text + part] : type === 'includes' ? [text + part + word] : [];
    const all = type === 'startsWith' ? [part + word, `${part.trimEnd()} ${word}`] : texts;
    return [...new Set(all)].flatMap((wanted) => this.here(text, wanted, part));
  }

  private split(text: Json, separator: string): Flip[] {
    if (typeof text !== 'string' || text.startsWith('{')) return [];
    const parts = text.split(separator);
    const more = [this.values.word(), this.values.word(), this.values.word()];
    const longer = [1, 2, 3].map((count) => [...parts, ...more.slice(0, count)]);
    const shorter = parts.slice(1).map((_, index) => parts.slice(0, index + 1));
    return [...longer.filter(({ length }) => length <= 6), ...shorter].flatMap((words) =>
      exactEdits(this.seen.fields, text, words.join(separator)).map((edit) =>
        this.edit(edit, `${words.length} parts`),
      ),
    );
  }

  /** Gives a text that was split one more part, which fits the pattern that found none. */
  private append(pattern: Json): Flip[] {
    const { values, seen } = this;
    const part = typeof pattern === 'string' ? values.matching(pattern) : values.number();
    return seen.events.flatMap(({ type, a, b }) =>
      type === 'split' && typeof a === 'string' && !a.startsWith('{') && part !== undefined
        ? exactEdits(seen.fields, a, `${a}${String(b)}${part}`).map((edit) => this.edit(edit))
        : [],
    );
  }

  private encode(text: Json, encoding: string): Flip[] {
    if (encoding === 'json') return this.here(text, '{}', encoding);
    if (!ENCODINGS.includes(encoding)) return [];
    return this.here(text, Buffer.from('{}').toString(encoding as BufferEncoding), encoding);
  }

  /** A property was asked of a string or a number, which should have been something else. */
  private retype(holder: Json, name: string): Flip[] {
    const { values } = this;
    const types = [[values.word()], values.number(), values.word()];
    const wanted = types.find((value) => name in Object(value)) ?? {};
    return this.seen.fields
      .filter(({ value, isWord }) => !isWord && isLeaf(value) && value === holder)
      .map((field) => this.edit({ field, data: field.put(wanted) }));
  }
}
