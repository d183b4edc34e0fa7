// Evernode's own client is the reference for every record that the plugin decodes.
// The overrides in package.json swap two of its packages, unused here, for ones that compile nothing.
import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { hex, leaseUri, xfl } from '../test-support/xahau-records.js';
import * as records from './records.js';

const { StateHelpers, UtilHelpers, XflHelpers, HookStateKeys, HookParamKeys, EvernodeConstants } =
  createRequire(import.meta.url)('evernode-js-client');

const RUNS = { seed: 19, numRuns: 1000 };

const bytes = (length) =>
  fc.uint8Array({ minLength: length, maxLength: length }).map((each) => Buffer.from(each));
const anyXfl = fc.oneof(
  fc.constant(0n),
  fc.integer({ min: 1, max: 9_999_999 }).map((drops) => xfl(`${drops}e-6`)),
  fc
    .tuple(fc.bigInt(0n, 1n), fc.bigInt(1n, 177n), fc.bigInt(10n ** 15n, 10n ** 16n - 1n))
    .map(([sign, exponent, mantissa]) => (sign << 62n) | (exponent << 54n) | mantissa),
);

test('numbers', () => {
  const agrees = (bits) => expect(records.decodeXfl(bits)).toBe(XflHelpers.toString(bits));
  fc.assert(fc.property(anyXfl, agrees), RUNS);
  expect(records.decodeXfl(-1n)).toBeUndefined();
});

test('address records, of every length that the hook has written', () => {
  const lengths = fc.constantFrom(125, 126, 127, 135, 143);
  fc.assert(
    fc.property(bytes(20), bytes(143), anyXfl, lengths, (account, whole, price, length) => {
      whole.writeBigInt64LE(price, 135);
      const data = whole.subarray(0, length);
      const key = records.ADDRESS_PREFIX + hex(account).padStart(56, '0');
      const theirs = StateHelpers.decodeHostAddressState(Buffer.from(key, 'hex'), data);
      expect(records.decodeAddressRecord(data)).toEqual({
        tokenKey: StateHelpers.generateTokenIdStateKey(theirs.uriTokenId),
        countryCode: theirs.countryCode,
        maxInstances: theirs.maxInstances,
        activeInstances: theirs.activeInstances,
        lastHeartbeatIndex: theirs.lastHeartbeatIndex,
        version: theirs.version,
        hostReputation: theirs.hostReputation,
        leaseAmount: theirs.leaseAmount,
      });
      expect(records.addressInKey(key)).toBe(theirs.address);
      expect(records.addressKeyOf(theirs.address)).toBe(
        StateHelpers.generateHostAddrStateKey(theirs.address),
      );
    }),
    RUNS,
  );
});

test('token records', () => {
  fc.assert(
    fc.property(bytes(116), (start) => {
      const data = Buffer.concat([start, Buffer.alloc(8)]);
      const { ramMb, diskMb } = StateHelpers.decodeTokenIdState(data);
      expect(records.decodeTokenRecord(data)).toEqual({ ramMb, diskMb });
    }),
    RUNS,
  );
});

test('lease URIs, new and old', () => {
  const form = fc.constantFrom(['LTV\0\x01', 47], ['', 47], ['', 30], ['', 26]);
  fc.assert(
    fc.property(form, bytes(47), anyXfl, ([version, length], rest, price) => {
      rest.writeBigInt64BE(price, 18);
      const data = Buffer.concat([Buffer.from(`evrlease${version}`), rest.subarray(0, length)]);
      const uri = hex(data.toString('base64'));
      expect(Number(records.priceInUri(uri))).toBe(
        UtilHelpers.decodeLeaseTokenUri(uri).leaseAmount,
      );
    }),
    RUNS,
  );
});

test('keys and names', () => {
  expect(records.NAMESPACE).toBe(EvernodeConstants.HOOK_NAMESPACE);
  expect(records.STATE_KEYS).toEqual({
    evrIssuer: HookStateKeys.EVR_ISSUER_ADDR,
    momentSize: HookStateKeys.MOMENT_SIZE,
    heartbeatFrequency: HookStateKeys.HOST_HEARTBEAT_FREQ,
    hostCount: HookStateKeys.HOST_COUNT,
    momentBase: HookStateKeys.MOMENT_BASE_INFO,
  });
  expect(records.PARAMETER_NAMES).toEqual({
    event: HookParamKeys.PARAM_EVENT_TYPE_KEY,
    data: HookParamKeys.PARAM_EVENT_DATA_KEY,
  });
});

test("the loopback's URIs are read by the client too", () => {
  for (const isOld of [true, false]) {
    const theirs = UtilHelpers.decodeLeaseTokenUri(leaseUri('0.000589', 7, { isOld }));
    expect(theirs).toMatchObject({ leaseAmount: 0.000589, identifier: 7 });
  }
});

test('no bytes make a decoder throw', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 160, size: 'max' }), (noise) => {
      const data = Buffer.from(noise);
      expect(records.decodeAddressRecord(data) === undefined).toBe(data.length < 125);
      expect(records.decodeTokenRecord(data) === undefined).toBe(data.length < 76);
      const uri = hex(Buffer.concat([Buffer.from('evrlease'), data]).toString('base64'));
      expect(records.priceInUri(uri) ?? '0').toMatch(/^-?[\d.]+$/);
    }),
    RUNS,
  );
});
