import { createHash, createPublicKey, createPrivateKey, sign, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packagePath } from '../../../core/index.js';
import { scenarioJsonSchema, simulate, userKey } from '../index.js';
import { contract, input, PING, run } from '../test-support/contracts.js';
import { checkExpectations, findMismatch } from './expect.js';
import { deriveKeys } from './keys.js';
import { fillKeys } from './values.js';

test('the published schema is that of the code (npm run docs writes it)', () => {
  const file = packagePath('plugins', 'simulator', 'assets', 'scenario.schema.json');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(
    JSON.parse(JSON.stringify(scenarioJsonSchema())),
  );
});

describe('keys', () => {
  test("a user's pair is real, and derives as documented", () => {
    const { publicKey, privateKey } = deriveKeys('user/alice');
    const seed = createHash('sha256').update('evernode-mcp-kernel/user/alice').digest();
    const jwk = {
      kty: 'OKP',
      crv: 'Ed25519',
      x: Buffer.from(publicKey.slice(2), 'hex').toString('base64url'),
    };
    const signature = sign(
      null,
      seed,
      createPrivateKey({ key: { ...jwk, d: seed.toString('base64url') }, format: 'jwk' }),
    );
    expect(verify(null, seed, createPublicKey({ key: jwk, format: 'jwk' }), signature)).toBe(true);
    expect([userKey('alice'), privateKey.length]).toEqual([publicKey, 130]);
  });

  test('a key stands for itself, in any letter case', () => {
    expect(userKey(`ED${'AB'.repeat(32)}`)).toBe(`ed${'ab'.repeat(32)}`);
  });

  test('placeholders are filled in keys and values', () => {
    const key = userKey('bob');
    expect(fillKeys({ '{{bob.publicKey}}': ['to {{ bob.publicKey }}', '{{bob}}'] })).toEqual({
      [key]: [`to ${key}`, '{{bob}}'],
    });
  });
});

describe('expectations', () => {
  test('every value matches itself, also with more fields', () => {
    const matches = (value) => findMismatch({ value }, { value, more: 1 }) === undefined;
    fc.assert(fc.property(fc.jsonValue(), matches), { seed: 1 });
  });

  test.each([
    [[input({ a: { b: 1 } })], [input({ a: { b: 2 } })], 'expected 1 at a.b, got 2'],
    [[input({ a: null })], [input({})], 'expected null at a, got nothing'],
    [[input([1])], [input([1, 2])], 'expected [1], got [1,2]'],
    [[input(1)], [input(1), input(2)], 'Expected 1 output(s) for alice, got 2'],
    [[input(1)], [input(1, 'bob')], 'got 0'],
    [[], [input(1)], 'Expected no outputs'],
  ])('%j does not match %j', (expected, actual, text) => {
    expect(checkExpectations(expected, actual)).toEqual([expect.stringContaining(text)]);
  });

  test('a miss fails the run, and later rounds still run', async () => {
    const source = contract(
      "await send(JSON.parse(fs.readFileSync('admin.json')).admin === user.publicKey);",
    );
    const report = await run(source, {
      stateFiles: { 'admin.json': { admin: '{{bob.publicKey}}' } },
      rounds: ['alice', 'bob'].map((user) => ({
        inputs: [input('hi', user)],
        expect: [input({ value: true }, user)],
      })),
    });
    expect(report).toMatchObject({
      verdict: 'failed',
      problems: [{ kind: 'expectation', round: 1 }],
      rounds: { length: 2 },
    });
  });
});

test.each([
  [{ rounds: [] }, 'rounds'],
  [{ rounds: [{ input: [] }] }, 'Unrecognized key: "input"'],
  [{ rounds: [{ inputs: [{ user: 'alice' }] }] }, 'rounds[0].inputs[0].data'],
  [{ rounds: [{ down: [4] }] }, 'There is no node 4'],
  [{ rounds: [{ readonly: true, idle: 1 }] }, 'closes no ledger'],
  [{ rounds: [{ idle: 2000 }, PING] }, 'add up to 2001'],
  [{ nodes: 17 }, 'nodes'],
  [{ config: { consensus: { threshold: 0 } } }, 'consensus.threshold'],
  [{ privateFiles: [{ path: 'state/a', content: '' }] }, 'cannot be private'],
  [{ allowHosts: ['https://example.com'] }, 'is not a host'],
  [{ moduleFolders: ['absent-folder'] }, 'absent-folder does not exist'],
])('%j is refused', (options, text) =>
  expect(simulate({ files: { 'index.js': '' }, rounds: [PING], ...options })).rejects.toThrow(text),
);
