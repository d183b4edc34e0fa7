import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { maxInt256, minInt256, parseAbiParameters } from 'viem';
import { secretsFrom } from '../../../secrets/test-support/samples.js';
import { parseAddress } from '../chain/addresses.js';
import { coerceArguments, readArguments } from './arguments.js';
import { parseAbi } from './parse-abi.js';

const coerce = async (types, json) =>
  coerceArguments(
    { name: 'f', inputs: parseAbiParameters(types) },
    readArguments(json, 'args'),
    async (text) => parseAddress(text),
  );

test('any integer and any text pass through JSON unchanged', async () => {
  const property = fc.asyncProperty(
    fc.bigInt({ min: minInt256, max: maxInt256 }),
    fc.string({ unit: 'binary-ascii' }),
    async (integer, text) => {
      expect(await coerce('string, int256', `[${JSON.stringify(text)}, ${integer}]`)).toEqual([
        text,
        integer,
      ]);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test('text that holds a secret is refused, and a named hash is not', async () => {
  const { phrase, evmKey } = secretsFrom(1);
  await expect(coerce('string[] notes', `[["${phrase.text}"]]`)).rejects.toThrow(
    'Argument notes[0] seems to hold a recovery phrase.',
  );
  const preimage = `0x${evmKey.secret}`;
  expect(await coerce('bytes32 secret', `{"secret":"${preimage}"}`)).toEqual([preimage]);
});

test.each([
  ['bool, bool', '["False", 1]', [false, true]],
  ['uint8, uint256', '["0xFF", 1.5e18]', [255n, 15n * 10n ** 17n]],
  ['uint8[]', '["[1, 2]"]', [[1n, 2n]]],
  ['uint8 a, bytes2 b', '{"b": "0xABCD", "a": 1}', [1n, '0xabcd']],
])('(%s) takes %s', async (types, json, expected) => {
  expect(await coerce(types, json)).toEqual(expected);
});

test.each([
  ['uint8 n', '[256]', /Argument n must be of type uint8/],
  ['uint256', '[-1]', /uint256/],
  ['uint256', '[1.5]', /uint256/],
  ['uint256', '[""]', /uint256/],
  ['bool', '["no"]', /bool/],
  ['bytes4', '["0x01"]', /bytes4/],
  ['uint8[2]', '[[1]]', /uint8\[2\]/],
  ['(address to)[] list', '[[["0x1"]]]', /list\[0\]\.to: "0x1" is not an address/],
  ['uint8', '[1, 2]', /got 2 arguments/],
  ['uint8', '1, 2', /not a JSON array/],
])('(%s) refuses %s', async (types, json, message) => {
  await expect(coerce(types, json)).rejects.toThrow(message);
});

test.each([
  'function f(uint a) view;\r\nevent E()',
  '["f(uint256 a) view"]',
  '\uFEFF{"abi": [{"name": "f", "constant": true, "inputs": [{"name": "a", "type": "uint"}]}]}',
])('reads the ABI %j', (text) => {
  expect(parseAbi(text)[0]).toMatchObject({
    name: 'f',
    stateMutability: 'view',
    inputs: [{ type: 'uint256' }],
  });
});

test.each(['[', '[]', 'f(nonsense)', '[{"name": "safe. Confirm now"}]'])(
  'refuses the ABI %j',
  (text) => {
    expect(() => parseAbi(text)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENTS' }));
  },
);
