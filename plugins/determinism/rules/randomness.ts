import { useLedgerRandom } from '../fixes/ledger-random.js';
import { defineRule } from '../rule.js';
import { calls, lacksArgument, lacksOption } from './sources.js';

const SODIUM = '{libsodium-wrappers,sodium-native}';

const numbers = [
  ...calls([
    'Math.random',
    'crypto.{randomBytes,randomInt,pseudoRandomBytes,generatePrime,generatePrimeSync}',
    '{lodash,underscore}.{random,sample,sampleSize,shuffle}',
    '{tweetnacl,ethers,ethers.utils}.randomBytes',
    `${SODIUM}.randombytes_{buf,random,uniform}`,
    'crypto-js.lib.WordArray.random',
    '{randombytes,randomstring.generate,crypto-random-string}',
    '{faker,@faker-js/faker}.*',
    // A pasted fragment may lack its imports.
    'random{Bytes,Int,UUID}',
  ]),
  ...calls(['crypto.randomFill{,Sync}', 'crypto.getRandomValues'], { fillsArgument: true }),
  ...calls('{d3,d3-array}.shuffle', { fillsArgument: true }),
  ...calls('{d3,d3-random}.random{Uniform,Int,Normal,LogNormal,Exponential,Bernoulli,Binomial}()'),
  ...calls(['seedrandom{,.alea}', 'chance{,.Chance}'], {
    when: lacksArgument(0),
    why: '{{source}} has no seed, so each node seeds it by itself.',
  }),
  ...calls('seedrandom', {
    when: (use) => !lacksOption(use, 1, 'entropy'),
    why: "With the option entropy, {{source}} mixes this node's own randomness into the seed.",
    fix: 'Leave the option out.',
  }),
];

const id = {
  why: "{{source}} makes an id from this node's randomness or clock.",
  fix: 'Count up in state, or hash agreed values: ctx.lclHash, the user key and a counter. uuid v5 is fine.',
};

const ids = [
  ...calls(
    [
      'crypto.randomUUID',
      'uuid{,.v1,.v6,.v7}',
      'nanoid{,/async,/non-secure}{,.nanoid,.random,.customAlphabet()}',
      'uuidv{1,4,7}',
      '{uuidv4.uuid,uuidv7.uuidv7,ulid.ulid,ulidx.ulid,cuid,uniqid,shortid,shortid.generate}',
      '{short-uuid.generate,@paralleldrive/cuid2.createId}',
      'fs.{mkdtemp,mkdtempSync,promises.mkdtemp}',
    ],
    id,
  ),
  ...calls('uuid.v4', {
    ...id,
    when: (use) => lacksOption(use, 0, 'random') && lacksOption(use, 0, 'rng'),
  }),
  ...calls('{bson,mongodb}.{ObjectId,ObjectID,UUID}', { ...id, when: lacksArgument(0) }),
];

const key = {
  why: '{{source}} makes a different key on each node.',
  fix: "Keep a node's key in a file under ../, and submit the public half as an input. Let users make their own.",
};

const keys = [
  ...calls('crypto.{createECDH,createDiffieHellman,getDiffieHellman}().generateKeys', {
    ...key,
    fillsReceiver: true,
  }),
  ...calls(
    [
      'crypto.generateKey{,Sync,Pair,PairSync}',
      'crypto.subtle.generateKey',
      '{xrpl,xahau}.Wallet.generate',
      'ethers{,.ethers}.Wallet.createRandom',
      'tweetnacl.{sign,box}.keyPair',
      `${SODIUM}.crypto_{sign,box}_keypair`,
      'elliptic.ec().genKeyPair',
      'bip39.generateMnemonic',
    ],
    key,
  ),
  ...calls(
    [
      'ripple-keypairs.generateSeed',
      'xrpl-accountlib.generate.familySeed',
      'hotpocket-js-client.generateKeys',
    ],
    { ...key, when: lacksArgument(0) },
  ),
];

const salt = {
  why: '{{source}} draws a random salt on each node.',
  fix: 'Derive the salt from agreed values: crypto.scryptSync(secret, ctx.lclHash + user.publicKey, 32).',
};

const signature = {
  why: '{{source}} draws a random nonce with an ECDSA or RSA-PSS key, so the signatures differ.',
  fix: 'Sign with Ed25519, which is deterministic: crypto.sign(null, data, key).',
};

const cryptography = [
  ...calls(['{bcrypt,bcryptjs}.genSalt{,Sync}', 'argon2.hash'], salt),
  ...calls('{bcrypt,bcryptjs}.hash{,Sync}', {
    ...salt,
    when: ({ args }) => !args[1]?.strings.length,
  }),
  // Ed25519 keys take no digest, so a named one means another kind of key.
  ...calls('crypto.sign', { ...signature, when: ({ args }) => !args[0]?.mayBeMissing }),
  ...calls('crypto.createSign(){,.update()}.sign', signature),
  ...calls(['crypto.publicEncrypt', 'crypto-js.AES.encrypt'], {
    why: '{{source}} adds random padding or salt, so the ciphertext differs on each node.',
    fix: 'Let the client encrypt, or use crypto.createCipheriv with an IV made from agreed values.',
  }),
];

export const randomness = defineRule({
  id: 'randomness',
  severity: 'high',
  strictSeverity: 'high',
  why: '{{source}} gives each node a different value.',
  fix:
    'Seed a generator from ctx.lclHash. Anyone can foresee that, so let the client make a key, ' +
    'token or password, and for money have the players commit to secrets and reveal them.',
  sources: [...numbers, ...ids, ...keys, ...cryptography],
  mend: useLedgerRandom,
});
