import {
  decodeAccountID,
  isValidClassicAddress,
  isValidXAddress,
  xAddressToClassicAddress,
} from 'ripple-address-codec';
import { clip, KernelError } from '../../core/index.js';
import type { NetworkName } from './networks.js';

export interface Address {
  classic: string;
  /** The 20 bytes that the ledger and a Hook see, as upper-case hex. */
  accountId: string;
  tag?: number;
}

function refuse(field: string, problem: string, hint: string): never {
  throw new KernelError('INVALID_ARGUMENTS', `${field} ${problem}.`, { hint });
}

function decodeXAddress(text: string, field: string, network: NetworkName): Address {
  const { classicAddress, tag, test } = xAddressToClassicAddress(text);
  if (test && network === 'mainnet') {
    refuse(field, `"${text}" is an X-address for a test network`, 'Give a mainnet address.');
  }
  return { ...decodeClassic(classicAddress), ...(tag === false ? {} : { tag }) };
}

function decodeClassic(classic: string): Address {
  const accountId = Buffer.from(decodeAccountID(classic)).toString('hex').toUpperCase();
  return { classic, accountId };
}

/** Reads a classic address or an X-address, by checksum. `field` names it in errors. */
export function parseAddress(given: string, field: string, network: NetworkName): Address {
  const text = given.trim();
  if (isValidClassicAddress(text)) return decodeClassic(text);
  if (isValidXAddress(text)) return decodeXAddress(text, field, network);
  if (/^[rXT][0-9A-Za-z]*$/.test(text)) {
    refuse(
      field,
      `"${clip(text)}" fails the address checksum`,
      'Copy the address again: one wrong, missing or wrongly cased character breaks it.',
    );
  }
  // Anything else may be a secret pasted by mistake, so it is not repeated.
  refuse(
    field,
    text === '' ? 'is empty' : 'is not a Xahau address',
    'Give a classic address (r...) or an X-address, or leave the argument out. Never give a secret.',
  );
}
