import { check, integer, isObject, list, optional, publicKey, readFields } from '../fields.js';

/** Who may change the code, and how long users have to leave first. */
export interface Policy {
  keys: string[];
  threshold: number;
  delayLedgers: number;
  /** Who may export the state. */
  exportKeys: string[];
}

const MAX_KEYS = 16;
const MAX_DELAY_LEDGERS = 10 ** 9;
const FIELDS = ['keys', 'threshold', 'delayLedgers', 'exportKeys'];

/** Reads the setting `liveUpgrade`. False says outright that the code is final. */
export function readPolicy(value: unknown, name: string): Policy | false {
  if (value === false || value === 'false') return false;
  const isKnown = isObject(value) && Object.keys(value).every((field) => FIELDS.includes(field));
  check(isKnown, name, `false, or an object with no other fields than ${FIELDS.join(', ')}`);
  const keyList = list(publicKey, MAX_KEYS);
  const shape = {
    keys: keyList,
    threshold: integer(1, MAX_KEYS),
    delayLedgers: integer(1, MAX_DELAY_LEDGERS),
    exportKeys: optional(keyList),
  };
  const { threshold, delayLedgers, ...given } = readFields(shape, value, `${name}.`);
  const keys = [...new Set(given.keys)];
  const most = `at most ${keys.length}, the number of different keys`;
  check(threshold <= keys.length, `${name}.threshold`, most);
  return { keys, threshold, delayLedgers, exportKeys: given.exportKeys ?? keys };
}
