import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { encodeSeed } from 'ripple-address-codec';
import { contribute, definePlugin } from '../../../core/index.js';
import { connect } from '../../../test/mcp.js';
import { defineErrorCatalogue, ERROR_CATALOGUES } from '../index.js';
import { EVDEVKIT } from './catalogue/evdevkit.js';
import { HPDEVKIT } from './catalogue/hpdevkit.js';
import { ENTRIES } from './catalogue/index.js';

let mcp;
beforeAll(async () => (mcp = await connect()));
afterAll(() => mcp.close());

const explain = (error_text) => mcp.call('explain_error', { error_text });
const ids = async (text) => (await explain(text)).explanations?.map(({ id }) => id).join(' ');
const logOf = (...messages) =>
  messages
    .map((text, i) => `\x1b[33m20250101 10:00:0${i}.123 [inf][hpc] ${text}\x1b[0m`)
    .join('\r\n');

describe('the catalogue', () => {
  test('has no id twice', () => {
    expect(new Set(ENTRIES.map(({ id }) => id)).size).toBe(ENTRIES.length);
  });

  test('has no text that another entry hides', async () => {
    for (const { id, match } of ENTRIES) {
      for (const text of match.filter((each) => typeof each === 'string')) {
        expect([text, await ids(logOf(text))]).toEqual([text, id]);
      }
    }
  });
});

test.each([
  ['2: Contract process execve() failed.', 'execve-failed'],
  ['TypeError: ctx.users.get is not a function', 'no-such-ctx-member'],
  [
    'Contract process (rw) ended prematurely. Exit code 1\nReferenceError: total is not defined\n    at pay (/contract/contract_fs/mnt/rw/state/index.js:9:3)',
    'contract-threw contract-exited',
  ],
  ['The Hook rejected the transaction', 'tec-hook-rejected'],
  ['13: Error opening /contract/cfg/patch.cfg', 'node-file-io'],
  ['bash: EV_TENANT_SECRET: set it with: read -rs EV_TENANT_SECRET', 'step-variable-unset'],
  ['Cannot close ledger. Possible fork condition. won:1 needed:3', 'fork'],
  ['Not enough peers proposing to perform consensus. votes:2 needed:3', 'not-enough-peers'],
  ['Contract id mismatch. Dropping connection 10.0.0.2', 'peer-contract-mismatch'],
  ['Contract id mismatch. Expected:a Got:b', 'client-wrong-contract'],
  ["Error: EACCES: permission denied, open 'state.json'", 'read-only-write'],
  ["npm ERR! Error: EACCES: permission denied, mkdir '/usr/lib/node_modules'", 'npm-permission'],
  ["Cluster 'default' already exists.", 'cluster-exists'],
  ['hpfs process 41 has stopped.', 'hpfs-mount'],
  ['wss://a.example.com:26201 connection failed.', 'node-unreachable'],
  ['connect ECONNREFUSED 127.0.0.1:8081', 'connection-failed'],
  ['ReferenceError: __dirname is not defined in ES module scope', 'esm-bundle'],
  ["{\n  error: 'ACQUIRE_ERR',\n  reason: 'TIMEOUT'\n}", 'acquire-timeout'],
  ['{"log":"{\\"error\\":\\"EXTEND_ERR\\",\\n\\"reason\\":\\"TIMEOUT\\"}"}', 'extend-timeout'],
  ["{ error: 'ACQUIRE_ERR', reason: 'NO_OFFER' }", 'host-full'],
  ["{ error: 'ACQUIRE_ERR', reason: 'brand_new_reason' }", 'acquire-failed'],
  [
    "{ error: 'ACQUIRE_ERR', reason: 'TRANSACTION_FAILURE', content: { code: 'tecINSUFFICIENT_FUNDS' } }",
    'tec-insufficient-funds transaction-failure',
  ],
  ['TRANSACTION_FAILURE (tecXCHAIN_NO_CLAIM_ID)', 'tec transaction-failure'],
  ['tecNO_LINE_INSUF_RESERVE', 'tec-reserve'],
  ['TEFPAST_SEQ', 'tef-past-sequence'],
  ['tefEXCEPTION telBAD_DOMAIN temBAD_PATH terRETRY', 'tef tel tem ter'],
  ['[31mCannot connect to the\n   Docker daemon[0m', 'docker-off'],
  ['Consensus output hash didn’t match our output hash', 'output-mismatch'],
  ['[err][hpc] Error in hpws accept():205 child connection closed', 'websocket-accept'],
  ['[err][hpc] 28: Error when writing input blob.', 'ledger-storage'],
  ['RangeError: offset is out of bounds', 'upload-too-large'],
  ['my consensus has stalled', 'consensus-stall'],
  ['the lease has expired', 'lease-expired'],
  ["{ error: 'ACQUIRE_ERR', reason: 'Temporary failure in name resolution' }", 'name-not-found'],
  ['curl: (6) Could not resolve host: raw.githubusercontent.com', 'name-not-found'],
  ['dial tcp: lookup registry-1.docker.io on 10.0.2.3:53: server misbehaving', 'name-not-found'],
  [
    'Error: build/Release/node_sqlite3.node: cannot open shared object file: No such file',
    'native-addon',
  ],
  ["Error: Cannot find module './build/Release/better_sqlite3.node'", 'native-addon'],
  ['Error: dlopen(/app/sodium.node, 0x0001): tried: (not a mach-o file)', 'native-addon'],
  ['Error: /state/addon.node: undefined symbol: _ZN2v8', 'native-addon'],
  ['Invalid registration please transfer or deregister and try again', 'host-registration-differs'],
  ['Invalid registration please transfer and try again', 'host-registration-differs'],
  [
    'There was an error during installation.\nCLI_OUT: INVALID_REG',
    'host-registration-differs host-install-failed',
  ],
  ['Sashimono busy timeout. Took: 70 seconds. Threshold: 64 seconds', 'host-instance-timeout'],
  ['bash: lease: command not found', 'step-function-unset'],
])('%j is %s', async (text, expected) => expect(await ids(text)).toBe(expected));

test.each([
  'npm install',
  'added 52 packages; installing the template took a while',
  'the terminal shows a temporary technical telemetry error',
  'Transaction result: tesSUCCESS',
  'TypeError: frobnicate is not a function',
  'No longer weakly connected.',
  logOf('HotPocket 0.6.4', 'Consensus processor started.', '****Ledger created**** (lcl:1-ab)'),
  '',
])('%j is unknown', async (text) => {
  expect(await explain(text)).toEqual({
    matched: false,
    message: expect.stringMatching(/unknown/),
  });
});

describe('advice', () => {
  const fixOf = async (text) => (await explain(text)).explanations[0].fix;

  test.each([
    "{ error: 'ACQUIRE_ERR', reason: 'TIMEOUT' }",
    '2nd node creation failed! TIMEOUT',
    'Timeout during Acquire',
    'Instance creation timeout. Took: 140 seconds',
  ])('promises no refund for %j', async (text) => {
    const { explanations } = await explain(text);
    expect(JSON.stringify(explanations)).toMatch(/no refund|not refunded/);
  });

  test('never says that every failed acquire is refunded, nor to recover', () => {
    const fixes = ENTRIES.map(({ fix }) => fix).join('\n');
    expect(fixes).not.toMatch(/failed acquire is refunded|(?<!Do not resume with )--recover/);
  });

  test.each([
    'sashimono-mb-xrpl[812]: Primary server wss://a.example attempt 3 failed',
    '$ evernode status\nHost is not registered',
    'CLI_OUT: ACC_NOT_FOUND',
    'Error: /usr/bin/sashimono/mb-xrpl/node_sqlite3.node: cannot open shared object file',
  ])("is for the host's operator, given %j", async (text) => {
    expect(await fixOf(text)).not.toMatch(/\bEV_|tenant|another host|bundle/);
  });

  test("is for the tenant in evdevkit's output, and for both where it could be either", async () => {
    const message = 'Client might have functioning issues';
    expect(await fixOf(`command: acquire\n${message}`)).toMatch(
      /^Try again.*EV_XAHAUD_SERVER[^`]*$/,
    );
    expect(await fixOf(message)).toMatch(/^As a tenant: .* operator: .*evernode config xahaud/);
  });

  test("that names a tenant's variable has an operator's version, unless only a kit prints it", () => {
    const shared = ENTRIES.filter((entry) => ![...EVDEVKIT, ...HPDEVKIT].includes(entry));
    const lacking = shared.filter(({ fix, operatorFix = fix }) => /\bEV_/.test(operatorFix));
    // A contract's own node writes this one.
    expect(lacking.map(({ id }) => id)).toEqual(['peer-update-ignored']);
  });
});

describe('a whole log', () => {
  test('gives the root cause first, and what has passed last', async () => {
    const exited = 'Contract process ended prematurely. Exit code 1';
    const log = logOf(
      'Not enough peers proposing to perform consensus. votes:1 needed:3',
      '****Ledger created**** (lcl:1-ab)',
      exited,
      "Error: Cannot find module 'bson'",
      exited,
      'WidgetError: something of our own',
    );
    expect(await explain(log)).toMatchObject({
      explanations: [
        {
          id: 'module-not-found',
          line: 4,
          evidence: "20250101 10:00:03.123 [inf][hpc] Error: Cannot find module 'bson'",
        },
        { id: 'contract-exited', line: 3, count: 2 },
        { id: 'not-enough-peers', recovered: true },
      ],
      unexplained: [{ line: 6 }],
    });
  });

  test('does not call a trouble passed when it has come back', async () => {
    const log = logOf('Not enough peers proposing', 'Ledger created', 'Not enough peers proposing');
    const [explanation] = (await explain(log)).explanations;
    expect([explanation.line, explanation.recovered]).toEqual([3, undefined]);
  });

  test('does not blame what a first deploy always prints', async () => {
    const start = "Cluster 'default' does not exist.\nCreating 'default' cluster of size 3";
    expect(await ids(`${start}\n2: Contract process execve() failed.`)).toBe(
      'execve-failed cluster-missing',
    );
  });

  test('is read to its end', async () => {
    const log = `${`${logOf('****Ledger created****')}\n\n`.repeat(20_000)}tecHOOK_REJECTED`;
    expect((await explain(log)).explanations).toMatchObject([{ line: 40_001 }]);
  });

  test('has its secrets masked', async () => {
    const seed = encodeSeed(Buffer.from('sixteen bytes ok'), 'ed25519');
    const result = await explain(`tefBAD_AUTH for ${seed}\nError: password=hunter22`);
    expect(result.explanations[0].evidence).toBe('tefBAD_AUTH for [redacted]');
    expect(result.unexplained[0].text).toBe('Error: password=[redacted]');
  });
});

describe("another plugin's catalogue", () => {
  const entry = { id: 'mine', match: [/E\d{3}/y, 'tecHOOK_REJECTED'], cause: 'Ours.', fix: 'Ask.' };

  async function explainWith(entries, error_text) {
    const contributes = [
      contribute(ERROR_CATALOGUES, defineErrorCatalogue({ id: 'extra', entries })),
    ];
    const plugin = definePlugin({ id: 'extra', apiVersion: 1, needs: ['deploy'], contributes });
    const extended = await connect({ plugins: [plugin] });
    return extended.call('explain_error', { error_text }).finally(extended.close);
  }

  test.each([
    ['a list', [entry]],
    ['a function', async () => [entry]],
  ])('may be %s, and wins a tie', async (_, entries) => {
    const { explanations } = await explainWith(entries, 'got E123, tecHOOK_REJECTED and bad_sig');
    expect(explanations).toMatchObject([{ id: 'mine', count: 2 }, { id: 'bad-signature' }]);
  });

  test('is refused by name when an entry is wrong', async () => {
    const wrong = [{ ...entry, match: [''] }];
    await expect(explainWith(wrong, 'x')).rejects.toThrow(/extra.*match/s);
    await expect(explainWith(async () => wrong, 'x')).rejects.toThrow(/PLUGIN_INVALID.*"extra"/);
  });
});
