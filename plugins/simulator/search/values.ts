import RandExp from 'randexp';
import type { Instrumented } from '../coverage/instrument.js';
import { userKey } from '../scenario/keys.js';
import type { Random } from './random.js';
import type { Json } from './slots.js';

/** Well formed, with a valid checksum: the account that any XRPL-family network starts with. */
const ADDRESS = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const BYTES = { $binary: { base64: 'aGVsbG8=', subType: '00' } };
const NAMED_USERS = ['alice', 'bob', 'carol', 'dave', 'erin', 'frank', 'grace', 'heidi'];
const FIRST_CAST = 3;
const PUBLIC_KEY = /^ed[0-9a-f]{64}$/i;
const NUMERIC_NAME =
  /amount|price|count|value|qty|quantity|size|weight|score|points|limit|total|fee|ledger|index|drops|^n$/i;
const USER_NAME = /^(?:to|from|user|owner|who)$|p(?:ub|ublic)_?key$|recipient|seller|buyer/i;
const HASH_NAME = /hash$|digest$|sha256$/i;
const ADDRESS_NAME = /^destination$|address$/i;
const ODD_TEXTS = [
  '',
  ' ',
  'Zoë',
  'ä',
  'Z',
  'a',
  'İi',
  '__proto__',
  'constructor',
  'a b',
  '0',
  '-1',
];
const ODD_NUMBERS = [0, 1, 2, 3, -1, -50, 0.5, 100, 1000, 1234567.891, 1e6, 1e9, 2 ** 53 - 1];
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const PLAIN_LETTERS = PRINTABLE.filter((letter) => /[a-z\d]/.test(letter));
const FORMATS = ['2026-03-01', '2026-03-01T12:00:00', 'a@example.com', 'ab'.repeat(32)];

/** Long enough to be known again, and as a number, small enough to be afforded. */
function shortRange(_: string, min: string, max: string): string {
  const least = Math.max(Number(min), Math.min(Number(max), 2));
  return `{${least},${Math.min(Number(max), least + 1)}}`;
}

/** Plain letters, and for each class of the pattern that takes none of them, what it does take. */
function alphabetFor(pattern: string): string[] {
  const classes = pattern.match(/\\.|\[(?:\\.|[^\]\\])+\]/g) ?? [];
  const more = classes
    .filter((source) => /^(?:\[|\\[sW])/.test(source))
    .flatMap((source) => {
      const taken = PRINTABLE.filter((letter) => new RegExp(source).test(letter));
      return taken.some((letter) => PLAIN_LETTERS.includes(letter)) ? [] : taken;
    });
  return [...PLAIN_LETTERS, ...more];
}

export const isPublicKey = (value: Json): value is string =>
  typeof value === 'string' && PUBLIC_KEY.test(value);

/** The values that a search puts into messages, and the users who send them. */
export class Values {
  /** Those who take part in random sequences. More join when the contract asks for a key. */
  readonly cast = NAMED_USERS.slice(0, FIRST_CAST);
  private readonly keys = new Map<string, string>();
  private readonly names = new Map<string, string>();
  private readonly words: Set<string>;
  private readonly madeUp = new Set<string>();
  private readonly passed = new Map<string, Json>();
  private numberCount = 0;

  constructor(
    private readonly random: Random,
    readonly literals: Instrumented['literals'],
    /** Whether messages are BSON. */
    readonly isBinary: boolean,
  ) {
    this.words = new Set(
      [...literals.strings, ...literals.names].map((word) => word.toLowerCase()),
    );
    this.cast.forEach((name) => this.keyOf(name));
  }

  keyOf(user: string): string {
    const key = this.keys.get(user) ?? userKey(user);
    this.keys.set(user, key);
    if (!this.names.has(key)) this.names.set(key, user);
    return key;
  }

  /** A key that has no name stands for itself. */
  userWith(key: string): string {
    return this.names.get(key.toLowerCase()) ?? key.toLowerCase();
  }

  enlist(user: string): void {
    this.keyOf(user);
    if (!this.cast.includes(user) && this.cast.length < NAMED_USERS.length) this.cast.push(user);
  }

  /** Those who joined the cast because the contract or its scenario names them. */
  get enlisted(): string[] {
    return this.cast.slice(FIRST_CAST);
  }

  /** As many as are needed, each different. */
  nthUser(index: number): string {
    return NAMED_USERS[index] ?? `user${index + 1}`;
  }

  anyUser(): string {
    // Two who deal with each other get further than many who each act once.
    return this.random.pick(this.random.chance(0.5) ? this.cast.slice(0, 2) : this.cast) as string;
  }

  otherThan(user: string): string {
    return this.cast.find((other) => other !== user) as string;
  }

  /** Whether the source spells this out, as it would a command. */
  isSpelledOut(value: Json): boolean {
    return typeof value === 'string' && this.words.has(value.toLowerCase());
  }

  isMadeUp(value: Json): value is string {
    return typeof value === 'string' && this.madeUp.has(value);
  }

  /** A word that nothing else holds, so that it is known again wherever it turns up. */
  word(): string {
    const letter = (index: number): string | undefined =>
      this.random.pick([...(index % 2 ? 'aeiou' : 'bdfgklmnprstvz')]);
    const word = Array.from({ length: 7 }, (_, index) => letter(index)).join('');
    this.madeUp.add(word);
    return word;
  }

  /** Small enough for most limits, and unlike the last few. */
  number(): number {
    return 11 + ((this.numberCount++ * 7) % 31);
  }

  /** Keeps the first value that passed the checks of a field with this name. */
  remember(name: string, value: Json): void {
    if (!this.passed.has(name) && !this.isMadeUp(value)) this.passed.set(name, value);
  }

  /** A first value for a field. A wrong guess costs a few runs. */
  guess(name: string, sender: string): Json {
    const known = this.passed.get(name);
    const isKey = known === undefined ? USER_NAME.test(name) : isPublicKey(known);
    if (known !== undefined && !isKey) return known;
    if (HASH_NAME.test(name)) return this.matching('[a-f0-9]{64}') as string;
    if (ADDRESS_NAME.test(name)) return ADDRESS;
    if (!isKey && NUMERIC_NAME.test(name)) return this.number();
    return isKey ? this.keyOf(this.otherThan(sender)) : this.word();
  }

  /** One value of each type that contracts ask for, the likeliest first. */
  ofEachType(sender: string): Json[] {
    const key = this.keyOf(this.otherThan(sender));
    const number = this.number();
    const plain = [number, this.word(), key, {}, [this.word()], ADDRESS, true, String(number), 1];
    return [...(this.isBinary ? [BYTES] : []), ...plain, ...FORMATS];
  }

  oddText(): string {
    return this.random.pick(ODD_TEXTS) as string;
  }

  oddNumber(): number {
    const near = (this.random.pick(this.literals.numbers) ?? 0) + this.random.between(-1, 1);
    return this.random.chance(0.5) ? near : (this.random.pick(ODD_NUMBERS) as number);
  }

  /** A text that the pattern should match. The pattern is never run here, since it may not end. */
  matching(pattern: string): string | undefined {
    try {
      const generator = new RandExp(pattern.replace(/\{(\d+),(\d+)\}/g, shortRange));
      generator.max = 5;
      generator.defaultRange.subtract(0, 0xffff);
      for (const letter of alphabetFor(pattern)) generator.defaultRange.add(letter.charCodeAt(0));
      generator.randInt = (min, max) => this.random.between(min, max);
      return /\{\d{4}/.test(pattern) ? undefined : generator.gen();
    } catch {
      return undefined;
    }
  }
}
