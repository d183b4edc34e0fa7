import { afterAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { classicAddressToXAddress, encodeAccountID } from 'ripple-address-codec';
import { decode, encode } from 'ripple-binary-codec';
import { connect } from '../../../test/mcp.js';
import { BOB, CAROL, CLUSTER, PAYER, wallet } from '../test-support/accounts.js';

const GENESIS = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const GENESIS_ID = 'B5F762798A53D543A014CAF8B297CFF8F2F937E8';
const GENESIS_WITH_TAG = 'XVPcpSm47b1CZkf5AkKM9a84dQHe3mTAxgxfLw2qYoe7Boa';
const SEEDED = { seed: 6, numRuns: 50 };

const mcp = await connect();
afterAll(() => mcp.close());

const base = { template: 'escrow', limit_drops: 1_000_000 };
const generate = (args) => mcp.call('generate_settlement', { ...base, ...args });
const refuse = (args) => mcp.callForError('generate_settlement', { ...base, ...args });
const parameter = ({ install }, name) => new RegExp(`--param ${name}=(\\S*)`).exec(install)?.[1];
const configOf = ({ files }) => JSON.parse(files['xahau/config.json']);

describe('LIM', () => {
  test.each([
    [1_000_000, '00000000000F4240', 1_000_000],
    [50_000_000, '0000000002FAF080', 50_000_000],
    [' 50000000\r\n', '0000000002FAF080', 50_000_000],
    [0, '0000000000000000', 0],
    [2 ** 53 - 1, '001FFFFFFFFFFFFF', 2 ** 53 - 1],
    ['9007199254740993', '0020000000000001', '9007199254740993'],
    ['100000000000000000', '016345785D8A0000', '100000000000000000'],
    ['18446744073709551615', 'FFFFFFFFFFFFFFFF', '18446744073709551615'],
  ])('%j is %s', async (limit_drops, encoded, limitDrops) => {
    const result = await generate({ limit_drops });
    expect([parameter(result, '4C494D'), result.limitDrops]).toEqual([encoded, limitDrops]);
  });

  test('is exact over all 8 bytes', () =>
    fc.assert(
      fc.asyncProperty(fc.bigInt(0n, 2n ** 64n - 1n), async (limit) => {
        const result = await generate({ limit_drops: String(limit) });
        expect(Buffer.from(parameter(result, '4C494D'), 'hex').readBigUInt64BE()).toBe(limit);
      }),
      SEEDED,
    ));

  test.each([
    [2 ** 53, 'as a string'],
    [1e30, 'as a string'],
    ['18446744073709551616', '8 bytes'],
    ...[-1, 1.5, '', '1e6', '0x10', '1,000', '50 XAH'].map((bad) => [bad, 'whole number']),
    [undefined, 'limit_drops'],
    [true, 'limit_drops'],
  ])('refuses %j', async (limit_drops, words) => {
    expect(await refuse({ limit_drops })).toContain(words);
  });

  test.each([
    [0, 'reject every payout'],
    [1_500_000, 'LIM is 1.5 XAH'],
    ['100000000000000000', 'caps nothing'],
  ])('says what %j means', async (limit_drops, words) => {
    expect((await generate({ limit_drops })).notes.join()).toContain(words);
  });
});

describe('DST', () => {
  test('is the account ID, and absent without dest', async () => {
    expect(parameter(await generate({ dest: ` ${GENESIS}\n` }), '445354')).toBe(GENESIS_ID);
    expect(parameter(await generate({ dest: null }), '445354')).toBeUndefined();
  });

  test.each([
    [GENESIS_WITH_TAG, 12345],
    [classicAddressToXAddress(GENESIS, 0, true), 0],
  ])('decodes %s with its tag', async (dest, tag) => {
    const result = await generate({ dest });
    expect(parameter(result, '445354')).toBe(GENESIS_ID);
    expect(result.dest).toEqual({ address: GENESIS, accountId: GENESIS_ID, tag });
    expect(result.notes.join()).toContain(`tag ${tag}, which DST cannot hold`);
  });

  test('keeps all 20 bytes of any account', () =>
    fc.assert(
      fc.asyncProperty(fc.uint8Array({ minLength: 20, maxLength: 20 }), async (id) => {
        const result = await generate({ dest: encodeAccountID(id) });
        expect(parameter(result, '445354')).toBe(Buffer.from(id).toString('hex').toUpperCase());
      }),
      { ...SEEDED, examples: [[new Uint8Array(20)]] },
    ));

  test('warns that it breaks a splitter', async () => {
    const { notes } = await generate({ template: 'payment_splitter', dest: BOB });
    expect(notes.join()).toContain('Leave dest out for a splitter');
  });
});

describe.each(['dest', 'cluster_account'])('%s', (field) => {
  test.each([
    [`${GENESIS.slice(0, -1)}i`, 'checksum'],
    [GENESIS.toLowerCase(), 'checksum'],
    [GENESIS_WITH_TAG.slice(0, -1), 'checksum'],
    ['', 'is empty'],
    [GENESIS_ID, 'not a Xahau address'],
    [`${GENESIS}; echo hello`, 'not a Xahau address'],
  ])('refuses %j', async (value, words) => {
    expect(await refuse({ [field]: value })).toMatch(
      new RegExp(`^INVALID_ARGUMENTS: ${field} .*${words}`),
    );
  });

  test('does not repeat a secret given by mistake', async () => {
    const { secret } = wallet('careless');
    expect(await refuse({ [field]: secret })).not.toContain(secret);
  });

  test('refuses a test address on mainnet', async () => {
    const address = classicAddressToXAddress(GENESIS, false, true);
    expect(await refuse({ [field]: address, network: 'mainnet' })).toContain('test network');
  });
});

describe('the commands', () => {
  test.each([
    [undefined, 'testnet', 21338, undefined],
    ['Mainnet', 'mainnet', 21337, ['https://a.example/', 'https://b.example/']],
  ])('name the network %s', async (network, name, id, given) => {
    const args = { network, cluster_account: GENESIS_WITH_TAG, dest: BOB, servers: given };
    const result = await generate(args);
    const servers = given ?? ['https://xahau-test.net'];
    expect(result.install).toBe(
      `xahc install-tx agent_guardrail.wasm --account ${GENESIS} --on Payment ` +
        `--param 4C494D=00000000000F4240 --param 445354=${result.dest.accountId} --network ${name}`,
    );
    expect(result.signerListSet.NetworkID).toBe(id);
    expect(configOf(result)).toMatchObject({ account: GENESIS, networkId: id, servers });
  });

  test('create, build and prove the same Hook', async () => {
    const result = await generate();
    expect(result).toMatchObject({
      create: 'xahc new agent_guardrail --archetype agent_guardrail',
      build: 'xahc build agent_guardrail/agent_guardrail.c -o agent_guardrail.wasm',
      prove: 'xahc prove agent_guardrail.wasm --invariant guardrail',
    });
    expect(
      result.proveExitCodes.map(({ code, meaning }) => [code, meaning.split(/[:,]/)[0]]),
    ).toEqual([
      [0, 'PROVEN'],
      [1, 'N/A'],
      [2, 'COUNTEREXAMPLE'],
      [3, 'INCONCLUSIVE'],
    ]);
  });

  test('hold a placeholder when there is no account', async () => {
    const result = await generate();
    expect(result.install).toContain('--account "<YOUR_CLUSTER_ACCOUNT>"');
    expect(result.signerListSet.Account).toBe('<YOUR_CLUSTER_ACCOUNT>');
    expect(result.notes[0]).toContain('No cluster_account was given');
  });
});

describe('the signer list', () => {
  const signers = [PAYER, BOB, CAROL];

  test('is a transaction that the codec takes', async () => {
    const { signerListSet } = await generate({ cluster_account: CLUSTER, signers });
    expect(decode(encode(signerListSet))).toEqual({
      TransactionType: 'SignerListSet',
      Account: CLUSTER,
      NetworkID: 21338,
      SignerQuorum: 2,
      SignerEntries: signers.map((Account) => ({ SignerEntry: { Account, SignerWeight: 1 } })),
    });
  });

  test('shares a chosen quorum with the cluster', async () => {
    const result = await generate({ signers, quorum: 3 });
    expect([result.signerListSet.SignerQuorum, configOf(result).quorum]).toEqual([3, 3]);
  });

  test.each([
    [{ signers: [BOB, classicAddressToXAddress(BOB, 1, false)] }, 'twice'],
    [{ signers: [BOB, CLUSTER], cluster_account: CLUSTER }, 'its own signer list'],
    [{ signers: [BOB, 'rBad'] }, 'signers[1]'],
    [{ signers, quorum: 4 }, 'never be reached'],
    [{ signers, quorum: 1 }, 'minority'],
  ])('refuses %j', async (args, words) => {
    expect(await refuse(args)).toContain(words);
  });
});

test.each([
  [{ servers: ['wss://xahau.example'] }, 'not an http or https URL'],
  [{ servers: ['https://me:pass@xahau.example'] }, 'password'],
  ...[
    'https://xahau.example/?apikey=abc',
    'https://xahau.example/?x=Zk81mQp2Lw',
    'https://xahau.example/v3/0a1b2c3d4e5f60718293a4b5c6d7e8f9',
    'https://xahau.example/0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9/',
    'https://xahau.example/#token=abc',
  ].map((url) => [{ servers: [url] }, 'API key']),
  [{ dest: CLUSTER, cluster_account: CLUSTER }, 'cannot pay itself'],
  [{ network: 'mainnet' }, 'two hosts'],
  [{ network: 'mainnet', servers: ['https://a.example/1', 'https://A.example:2'] }, 'two hosts'],
  [{ template: 'voting' }, 'template'],
])('refuses %j', async (args, words) => {
  expect(await refuse(args)).toContain(words);
});

test.each(['escrow', 'payment_splitter', 'custom'])(
  '%s gets the code, and what the guardrail leaves open',
  async (template) => {
    const { files, notes, ...result } = await generate({ template });
    expect(result.template).toBe(template);
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining(['xahau/config.json', 'src/hooks.js']),
    );
    for (const words of [
      'only outgoing Payments',
      'quorum can remove the Hook',
      'cannot extend leases',
      'one DST cannot serve a splitter',
      'no safety verdict',
    ]) {
      expect(notes.join()).toContain(words);
    }
  },
);
