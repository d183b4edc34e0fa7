import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { validate, version } from 'uuid';
import { packagePath } from '../../../core/index.js';
import { testFixes } from './test-support/fixing.js';

const CRYPTO = "require('crypto')";

testFixes('random values', {
  fixes: {
    'a UUID': [
      `save({ id: ${CRYPTO}.randomUUID() });`,
      'id: ledgerUuid(ctx)',
      'function ledgerBytes(ctx, size)',
    ],
    uuid: ["const orderId = require('uuid').v4(); save(orderId);", 'orderId = ledgerUuid(ctx)'],
    nanoid: ["save({ id: require('nanoid').nanoid(8) });", 'ledgerId(ctx, 8)'],
    'a helper that makes ids': [
      ['save(newId());', 'const newId = () => Math.random().toString(36);'],
      '(ctx) => ledgerRandom(ctx)',
    ],
    'bytes for a reference': [
      `save({ ref: ${CRYPTO}.randomBytes(4).toString('hex') });`,
      "ledgerBytes(ctx, 4).toString('hex')",
    ],
    'a typed ES module, in its own quotes and indent': [
      {
        'index.ts':
          'import { Contract } from "hotpocket-nodejs-contract";\nimport { randomUUID } from "crypto";\n' +
          'new Contract().init(async (ctx: any) => {\n\tfor (const u of ctx.users.list()) await u.send({ id: randomUUID() });\n});\n',
      },
      '"crypto";\nimport { createHash as createLedgerHash } from "node:crypto";\n',
      'function ledgerBytes(ctx: any, size: any) {\n\tctx',
    ],
  },
  suggests: {
    'a roll': ['save({ damage: Math.random() * 6 });', 'ledgerRandom(ctx) * 6'],
    'a whole number': [`save(${CRYPTO}.randomInt(6));`, 'ledgerInt(ctx, 0, 6)'],
    'an id that is picked from a list': [
      'save({ id: msg.ids[Math.floor(Math.random() * msg.ids.length)] });',
      'ledgerRandom(ctx)',
    ],
    'a shuffle': ["save(require('lodash').shuffle(msg.list));", 'ledgerShuffle(ctx, msg.list)'],
    'a function that is handed on': [
      'save(Array.from({ length: 3 }, Math.random));',
      '() => ledgerRandom(ctx))',
    ],
    'a generator with no seed': [
      "save(require('seedrandom')()());",
      "('seedrandom')(ledgerUuid(ctx))",
    ],
  },
  leaves: {
    ...Object.fromEntries(
      [
        `save({ apiKey: ${CRYPTO}.randomBytes(16) });`,
        `const sessionId = ${CRYPTO}.randomUUID(); save(sessionId);`,
        `const id = ${CRYPTO}.randomUUID(); msg.tokens[id] = user.publicKey; save(msg);`,
        'const newId = () => Math.random().toString(36); save({ id: newId(), resetPassword: newId() });',
        `function issueToken() { const id = ${CRYPTO}.randomUUID(); return { id }; } save(issueToken());`,
        `save(${CRYPTO}.createCipheriv('aes-256-ctr', msg.k, ${CRYPTO}.randomBytes(16)).update('a'));`,
      ].map((code) => [code, [code, /key, token or password/]]),
    ),
    ...Object.fromEntries(
      [
        'const winner = msg.players[Math.floor(Math.random() * msg.players.length)]; msg.balances[winner] += msg.pot; save(msg);',
        'const flip = () => Math.random() < 0.5; if (flip()) msg.payout = 2 * msg.bet; save(msg);',
        `const winnerId = ${CRYPTO}.randomInt(9); save({ winnerId, prize: 5 });`,
      ].map((code) => [code, [code, /money.*reveal/]]),
    ),
    'a key pair': [`save(${CRYPTO}.generateKeyPairSync('ed25519'));`, /key/],
  },
});

const module = { exports: {} };
runInNewContext(readFileSync(packagePath('plugins/determinism/assets/helpers.js'), 'utf8'), {
  module,
  require: createRequire(import.meta.url),
});
const { ledgerUuid, ledgerShuffle, ledgerId } = module.exports;

test('ids repeat on another node, and never within a ledger or in the next', () => {
  const idsOf = (lclHash) => {
    const ctx = { contractId: 'c', lclHash, readonly: false };
    return Array.from({ length: 50 }, () => ledgerUuid(ctx));
  };
  expect(idsOf('a')).toEqual(idsOf('a'));
  expect(new Set([...idsOf('a'), ...idsOf('b')]).size).toBe(100);
  expect(idsOf('a').every((id) => validate(id) && version(id) === 4)).toBe(true);
  expect(ledgerId({ lclHash: 'a' })).toMatch(/^[\w-]{21}$/);
});

test('a shuffle keeps the elements, and can give every order', () => {
  const sorted = (list) => [...list].sort();
  fc.assert(
    fc.property(fc.array(fc.integer()), fc.string(), (list, lclHash) => {
      expect(sorted(ledgerShuffle({ lclHash }, list))).toEqual(sorted(list));
    }),
    { seed: 1, numRuns: 50 },
  );
  const ctx = { lclHash: 'a' };
  expect(new Set(Array.from({ length: 99 }, () => ledgerShuffle(ctx, [1, 2, 3]).join())).size).toBe(
    6,
  );
});
