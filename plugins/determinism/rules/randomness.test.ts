import { testRule } from '../testing.js';
import { randomness } from './randomness.js';
import { sent } from './test-support/sent.js';

testRule(randomness, {
  valid: [
    {
      name: 'a key that is given',
      body: "const pair = require('crypto').createECDH('secp256k1');\npair.setPrivateKey(ctx.lclHash, 'hex');\nawait user.send(pair.getPublicKey('hex'));",
    },
    { name: 'a seeded generator', body: "await user.send(require('seedrandom')(ctx.lclHash)());" },
    {
      name: 'a name-based uuid',
      body: "await user.send(require('uuid').v5('a', ctx.contractId));",
    },
    {
      name: 'a uuid from given bytes',
      body: "await user.send(require('uuid').v4({ random: Buffer.from(ctx.lclHash, 'hex') }));",
    },
    {
      name: 'an Ed25519 signature',
      body: "await user.send(require('crypto').sign(null, Buffer.from('a'), 'key'));",
    },
    {
      name: 'a given salt',
      body: "await user.send(require('bcryptjs').hashSync('a', '$2a$10$' + ctx.lclHash));",
    },
  ],
  invalid: [
    {
      name: "d3's shuffle, which changes its list",
      body: "const list = [1, 2];\nrequire('d3-array').shuffle(list);\nawait user.send(list);",
      findings: [{ line: 2, severity: 'high' }],
    },
    {
      name: 'a key that stays in its object',
      body: "const pair = require('crypto').createECDH('secp256k1');\npair.generateKeys();\nawait user.send(pair.getPublicKey('hex'));",
      findings: [{ line: 2, sinkLine: 3 }],
    },
    {
      name: 'a filled buffer',
      body: "const bytes = Buffer.alloc(4);\nrequire('crypto').randomFillSync(bytes);\nawait user.send(bytes);",
      findings: [{ line: 2, sinkLine: 3, severity: 'high', fix: /lclHash.*foresee/ }],
    },
    ...sent('high', [
      'Math.random()',
      'randomBytes(8)',
      'uuidv4()',
      "require('seedrandom')(ctx.lclHash, { entropy: true })()",
      'crypto.randomUUID()',
      'crypto.getRandomValues(new Uint8Array(4))',
      "require('crypto').webcrypto.randomUUID()",
      "require('crypto').generateKeyPairSync('ed25519')",
      "require('crypto').sign('sha256', 'a', 'key')",
      "require('crypto').createSign('sha256').update('a').sign('key')",
      "require('uuid').v4()",
      "require('nanoid').customAlphabet('ab', 9)()",
      "require('lodash/shuffle')([1, 2])",
      "require('seedrandom')()()",
      "require('bcrypt').hashSync('a', 10)",
      "require('fs').mkdtempSync('a')",
      "require('xrpl').Wallet.generate()",
    ]),
  ],
});
