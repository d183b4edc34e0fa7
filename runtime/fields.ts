import { ensure } from './errors.js';

/** Gives the clean value, or refuses the input. */
export type Reader<Value> = ((value: unknown, name: string) => Value) & {
  /** Never set. TypeScript does not infer a command's fields through a bare function type. */
  readonly gives?: Value;
};
/** What a contract has given no type yet. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the builder may narrow it
export type Untyped = any;
export type Shape = Record<string, Reader<unknown>>;
export type Values<Fields> = {
  [Name in keyof Fields]: Fields[Name] extends Reader<infer Value> ? Value : never;
};

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `object[key]`, but never something inherited, such as `constructor`. */
export function own<Value>(object: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function check(isValid: unknown, name: string, expected: string): asserts isValid {
  ensure(isValid, 'invalid-field', `"${name}" must be ${expected}.`);
}

/** Reads the fields that `shape` names, and drops the rest. */
export function readFields<Fields extends Shape>(
  shape: Fields,
  source: Record<string, unknown>,
  prefix = '',
): Values<Fields> {
  const values: Record<string, unknown> = {};
  for (const [name, read] of Object.entries(shape)) {
    values[name] = read(own(source, name), prefix + name);
  }
  return values as Values<Fields>;
}

export function optional<Value>(read: Reader<Value>): Reader<Value | undefined>;
export function optional<Value>(read: Reader<Value>, fallback: NoInfer<Value>): Reader<Value>;
export function optional<Value>(read: Reader<Value>, fallback?: Value): Reader<Value | undefined> {
  return (value, name) =>
    value === undefined || value === null || value === '' ? fallback : read(value, name);
}

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): Reader<number> {
  return (value, name) => {
    const number = typeof value === 'string' && /^\d{1,16}$/.test(value) ? Number(value) : value;
    check(
      typeof number === 'number' && Number.isSafeInteger(number) && number >= min && number <= max,
      name,
      `a whole number from ${min} to ${max}`,
    );
    return number;
  };
}

export function text(maxLength: number): Reader<string> {
  return (value, name) => {
    const isValid = typeof value === 'string' && value.trim() !== '' && value.length <= maxLength;
    check(isValid, name, `text of 1 to ${maxLength} characters`);
    return value;
  };
}

export function matching(pattern: RegExp, expected: string): Reader<string> {
  return (value, name) => {
    check(typeof value === 'string' && pattern.test(value), name, expected);
    return value;
  };
}

export function oneOf<const Option>(...options: Option[]): Reader<Option> {
  return (value, name) => {
    const option = (typeof value === 'string' ? value.trim().toLowerCase() : value) as Option;
    check(options.includes(option), name, `one of: ${options.join(', ')}`);
    return option;
  };
}

export function boolean(value: unknown, name: string): boolean {
  const isTrue = value === true || value === 'true';
  check(isTrue || value === false || value === 'false', name, 'true or false');
  return isTrue;
}

export function isPublicKey(value: unknown): boolean {
  return typeof value === 'string' && /^ed[0-9a-f]{64}$/i.test(value.trim());
}

export function publicKey(value: unknown, name: string): string {
  check(isPublicKey(value), name, 'a HotPocket public key: "ed" and 64 hex digits');
  return (value as string).trim().toLowerCase();
}

export function list<Value>(read: Reader<Value>, maxLength: number): Reader<Value[]> {
  return (value, name) => {
    check(Array.isArray(value) && value.length <= maxLength, name, `a list of up to ${maxLength}`);
    return value.map((item, index) => read(item, `${name}[${index}]`));
  };
}

export function object<Fields extends Shape>(shape: Fields): Reader<Values<Fields>> {
  return (value, name) => {
    check(isObject(value), name, `an object with ${Object.keys(shape).join(', ')}`);
    return readFields(shape, value, `${name}.`);
  };
}

export const id: Reader<number> = integer(1);
export const ledgerNumber: Reader<number> = integer(0, 10 ** 15);
