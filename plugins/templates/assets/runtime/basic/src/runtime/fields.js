// A field reader takes (value, name), and returns the clean value or refuses the input.
const { ensure } = require('./errors');

function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `object[key]`, but never something inherited, such as `constructor`. */
function own(object, key) {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

function check(isValid, name, expected) {
  ensure(isValid, 'invalid-field', `"${name}" must be ${expected}.`);
}

/** Reads the fields that `shape` names, and drops the rest. */
function readFields(shape, source, prefix = '') {
  const values = {};
  for (const [name, read] of Object.entries(shape)) {
    values[name] = read(own(source, name), prefix + name);
  }
  return values;
}

function optional(read, fallback) {
  return (value, name) =>
    value === undefined || value === null || value === '' ? fallback : read(value, name);
}

function integer(min, max = Number.MAX_SAFE_INTEGER) {
  return (value, name) => {
    const number = typeof value === 'string' && /^\d{1,16}$/.test(value) ? Number(value) : value;
    const isValid = Number.isSafeInteger(number) && number >= min && number <= max;
    check(isValid, name, `a whole number from ${min} to ${max}`);
    return number;
  };
}

function text(maxLength) {
  return (value, name) => {
    const isValid = typeof value === 'string' && value.trim() !== '' && value.length <= maxLength;
    check(isValid, name, `text of 1 to ${maxLength} characters`);
    return value;
  };
}

function oneOf(...options) {
  return (value, name) => {
    const option = typeof value === 'string' ? value.trim().toLowerCase() : value;
    check(options.includes(option), name, `one of: ${options.join(', ')}`);
    return option;
  };
}

function boolean(value, name) {
  check([true, false, 'true', 'false'].includes(value), name, 'true or false');
  return value === true || value === 'true';
}

function isPublicKey(value) {
  return typeof value === 'string' && /^ed[0-9a-f]{64}$/i.test(value.trim());
}

function publicKey(value, name) {
  check(isPublicKey(value), name, 'a HotPocket public key: "ed" and 64 hex digits');
  return value.trim().toLowerCase();
}

function list(read, maxLength) {
  return (value, name) => {
    check(Array.isArray(value) && value.length <= maxLength, name, `a list of up to ${maxLength}`);
    return value.map((item, index) => read(item, `${name}[${index}]`));
  };
}

function object(shape) {
  return (value, name) => {
    check(isObject(value), name, `an object with ${Object.keys(shape).join(', ')}`);
    return readFields(shape, value, `${name}.`);
  };
}

const id = integer(1);
const ledgerNumber = integer(0, 10 ** 15);

module.exports = {
  boolean,
  check,
  id,
  integer,
  isObject,
  isPublicKey,
  ledgerNumber,
  list,
  object,
  oneOf,
  optional,
  own,
  publicKey,
  readFields,
  text,
};
