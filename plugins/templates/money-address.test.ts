import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  classicAddressToXAddress,
  encodeAccountID,
  isValidClassicAddress,
} from 'ripple-address-codec';
import { tempFolder } from '../../test/cli.js';
import { BUILTIN_TEMPLATES } from './builtin/index.js';
import { projectFiles } from './project-files.js';

const escrow = BUILTIN_TEMPLATES.find(({ name }) => name === 'escrow');
const folder = tempFolder(await projectFiles(escrow, { name: 'escrow', admin: '' }));
const { decodeAddress } = createRequire(path.join(folder, 'index.js'))(
  './src/runtime/money/address',
);

const OPTIONS = { seed: 1, numRuns: 200 };

// Leading zero bytes are where base58 decoders go wrong.
const classic = fc
  .tuple(fc.uint8Array({ minLength: 20, maxLength: 20 }), fc.oneof(fc.constant(0), fc.nat(20)))
  .map(([id, zeros]) => encodeAccountID(id.slice().fill(0, 0, zeros)));

test('reads what ripple-address-codec writes', () => {
  const tags = fc.option(fc.oneof(fc.constant(0), fc.nat(0xffffffff)), { nil: undefined });
  const property = fc.property(classic, tags, fc.boolean(), (destination, tag, isTest) => {
    expect(decodeAddress(destination)).toEqual({ destination });
    const xAddress = classicAddressToXAddress(destination, tag ?? false, isTest);
    expect(decodeAddress(xAddress)).toEqual({ destination, tag });
  });
  fc.assert(property, OPTIONS);
});

test('judges a mistyped address as that library does', () => {
  const typo = fc.string({ maxLength: 2, unit: fc.constantFrom(...'rp0Ol1zé ') });
  const property = fc.property(classic, fc.nat(34), typo, (address, at, text) => {
    const typed = address.slice(0, at) + text + address.slice(at + 1);
    expect(decodeAddress(typed) !== undefined).toBe(isValidClassicAddress(typed));
  });
  fc.assert(property, OPTIONS);
});

test.each(['', 'r', 'rrrrr', 7, null, 'snoPBrXtMeMyMHUVTgbuqAfg1SUTb'])('refuses %j', (text) => {
  expect(decodeAddress(text)).toBeUndefined();
});
