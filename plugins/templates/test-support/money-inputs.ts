// Seeded inputs for the templates that hold money: mostly plausible, so that money really moves,
// with hostile values, wrong callers and repeats mixed in.
import { createHash } from 'node:crypto';
import fc from 'fast-check';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const keyOf = (name) => `ed${sha256(name)}`;

const USERS = ['ann', 'bob', 'eve'];
const ADDRESSES = [
  'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh',
  'rPT1Sjq2YGrBMTttX4GZHjKu9dyfzbpAYe',
  'XVPcpSm47b1CZkf5AkKM9a84dQHe3mTAxgxfLw2qYoe7Boa',
];

export const BAD_AMOUNTS = [
  -5,
  '-5',
  0,
  '0',
  1.5,
  '1.5',
  1e30,
  '1e30',
  `1${'0'.repeat(30)}`,
  2 ** 53,
  '0x10',
  null,
  true,
  [5],
  {},
];
const HOSTILE_VALUES = [
  ...BAD_AMOUNTS,
  '',
  '__proto__',
  'constructor',
  'pool',
  'escrow:1',
  { toString: 1, valueOf: 1 },
  'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTi',
];
const HOSTILE_TEXTS = [
  'null',
  '',
  '{',
  '[]',
  '7',
  '\u0000\ufffd',
  '{"cmd":null}',
  '{"cmd":"__proto__"}',
  '{"cmd":"constructor","id":"__proto__"}',
  '{"__proto__":{"cmd":"books","admin":true}}',
  '{"cmd":"withdraw","__proto__":{"drops":"5"}}',
  '{"cmd":"attest-deposit","drops":1e999}',
  '['.repeat(8000) + ']'.repeat(8000),
  'x'.repeat(20_000),
];

const often = (usual, rare, weight) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
const between = (min, max) => fc.integer({ min, max });

const user = fc.constantFrom(...USERS);
const admin = fc.constant('admin');
const key = user.map(keyOf);
const address = fc.constantFrom(...ADDRESSES);
const payee = often(address, key, 2);
const id = between(1, 4);
const amount = between(1, 300).map(String);
const hugeAmount = fc.constantFrom('100000000000000000', '9007199254740993');
const txHash = fc
  .tuple(between(1, 12), fc.boolean())
  .map(([n, isUpper]) => (isUpper ? sha256(`${n}`).toUpperCase() : sha256(`${n}`)));

/** [who, message], from the right caller most of the time. */
function command(caller, cmd, fields = {}) {
  const values = Object.entries(fields).map(([name, usual]) => [
    name,
    often(usual, fc.constantFrom(...HOSTILE_VALUES), 12),
  ]);
  const message = fc.record({ cmd: fc.constant(cmd), ...Object.fromEntries(values) });
  return fc.tuple(often(caller, fc.constantFrom('admin', ...USERS), 5), message);
}

const BOOK_COMMANDS = [
  command(admin, 'attest-deposit', {
    txHash,
    drops: often(amount, hugeAmount, 6),
    user: fc.option(key),
  }),
  command(admin, 'mark-paid', { id, txHash }),
  command(admin, 'mark-failed', { id, reason: fc.constant('tecNO_DST') }),
  command(admin, 'retry-payout', { id }),
  command(admin, 'return-payout', { id }),
  command(admin, 'assign', { user: key, drops: amount }),
  command(user, 'withdraw', { destination: address, drops: amount }),
  command(user, 'deposit-tag'),
];

const signers = { signers: fc.uniqueArray(key, { minLength: 2 }), threshold: between(1, 2) };
const recipient = fc.record({ addr: payee, weight: often(between(1, 9), fc.constant(-8), 12) });

const COMMANDS = {
  escrow: [
    command(user, 'create', {
      beneficiary: payee,
      amount,
      releaseLedger: between(1, 12),
      refundLedger: between(8, 20),
    }),
    command(user, 'release', { id }),
    command(fc.oneof(user, admin), 'refund', { id }),
  ],
  subscription: [
    command(user, 'subscribe', { periods: between(1, 3) }),
    command(admin, 'collect', { destination: address, drops: fc.option(amount) }),
  ],
  payment_splitter: [
    command(admin, 'set-recipients', { recipients: fc.array(recipient, { maxLength: 3 }) }),
    command(user, 'deposit', { drops: often(amount, hugeAmount, 6) }),
  ],
  streaming_payment: [
    command(user, 'create', {
      to: payee,
      total: amount,
      durationLedgers: between(1, 9),
      cancellable: fc.boolean(),
    }),
    command(user, 'claim', { id }),
    command(user, 'cancel', { id }),
  ],
  multisig_treasury: [
    command(admin, 'init', signers),
    command(user, 'propose', { destination: address, drops: amount }),
    command(user, 'approve', { id }),
    command(user, 'revoke', { id }),
    command(user, 'propose-signers', signers),
  ],
};

export const MONEY_TEMPLATES = Object.keys(COMMANDS);

/** Rounds of [who, message]. Each user starts with an attested balance. */
export function hostileRounds(template) {
  const text = fc.tuple(user, fc.constantFrom(...HOSTILE_TEXTS));
  const input = often(
    fc.oneof(fc.oneof(...COMMANDS[template]), fc.oneof(...BOOK_COMMANDS)),
    text,
    6,
  );
  const maybeRepeated = fc
    .tuple(input, between(0, 3))
    .map(([pair, n]) => (n ? [pair] : [pair, pair]));
  const round = fc.array(maybeRepeated, { maxLength: 12 }).map((pairs) => pairs.flat());
  const funding = USERS.map((name) => [
    'admin',
    { cmd: 'attest-deposit', txHash: sha256(name), drops: '1000', user: keyOf(name) },
  ]);
  return fc.array(round, { minLength: 12, maxLength: 16 }).map((rounds) => [funding, ...rounds]);
}
