// The twelve tools whose names, arguments and output fields existing clients rely on.
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { addressOf, row, startOnLedger } from '../plugins/hosts/test-support/onledger.js';
import { connect } from './mcp.js';

const text = expect.stringMatching(/\S/);
const number = expect.any(Number);
const texts = expect.arrayContaining([text]);
const including = (fields) => expect.arrayContaining([expect.objectContaining(fields)]);
const finding = (rule, fields) =>
  including({
    rule,
    severity: 'high',
    line: number,
    column: number,
    snippet: text,
    why: text,
    fix: text,
    ...fields,
  });

const TEMPLATES = [
  'blank',
  'escrow',
  'subscription',
  'game_backend',
  'voting',
  'token_gated',
  'payment_splitter',
  'oracle_consumer',
  'streaming_payment',
  'multisig_treasury',
  'sqlite',
];
const PAYING = [
  'escrow',
  'subscription',
  'payment_splitter',
  'streaming_payment',
  'multisig_treasury',
];
const PROJECT_FILES = [
  'src/index.js',
  'src/state.js',
  'dist/hp.cfg.override',
  'package.json',
  'client/client.js',
];

const ACCOUNT = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const ACCOUNT_ID = 'B5F762798A53D543A014CAF8B297CFF8F2F937E8';
const HOST = {
  address: addressOf(1),
  countryCode: 'DE',
  leaseAmount: 0.001,
  leaseDrops: 1000,
  availableInstances: 5,
  maxInstances: 8,
  hostReputation: 240,
  ramMb: 16_000,
};
const MORE_OF_HOST = {
  version: '1.0.0',
  activeInstances: 3,
  diskMb: 100_000,
  flagged: 0,
  active: 1,
};
const FILTERS = { min_reputation: 200, min_slots: 2, min_ram_mb: 1024, limit: 5, country: 'DE' };
const DIAGNOSIS = {
  found: true,
  address: HOST.address,
  source: text,
  registration: { version: '1.0.0', countryCode: 'DE' },
  reputation: 240,
  slots: { active: 3, total: 8, available: 5 },
  lease: { evrPerMoment: 0.001, leaseDrops: 1000 },
  specs: { ramMb: 16_000, diskMb: 100_000 },
  redFlags: [expect.stringMatching(/^none detected/)],
};

/** For each tool, pairs of arguments and what the result must hold. */
const CALLS = {
  list_templates: [[{}, { templates: TEMPLATES }]],
  generate_contract: TEMPLATES.map((template, index) => [
    index === 0 ? { template } : { template, name: 'my_app' },
    {
      template,
      files: Object.fromEntries(PROJECT_FILES.map((file) => [file, text])),
      notes: texts,
    },
  ]),
  check_determinism: [
    [
      { source: 'const t = Date.now();' },
      {
        findings: finding('wall-clock-time', { line: 1, snippet: 'const t = Date.now();' }),
        summary: expect.stringMatching(
          /^1 potential determinism issue\(s\): 1 high, 0 medium, 0 low\./,
        ),
      },
    ],
    [{ source: 'const t = 1;' }, { findings: [], summary: expect.stringMatching(/^No /) }],
  ],
  check_contract_api: [
    [
      { source: 'const t = 1;' },
      {
        findings: finding('missing-init', { line: 0, column: 0, snippet: '(whole source)' }),
        summary: expect.stringMatching(
          /^\d+ potential contract-API issue\(s\): \d+ high, \d+ medium, \d+ low\./,
        ),
      },
    ],
  ],
  recommend_pattern: [
    [{ use_case: 'members vote on proposals' }, { pattern: text, nodes: text, notes: texts }],
  ],
  check_hook_compat: [
    [
      { involves_hook: true, what: 'a spending limit' },
      {
        involvesHook: true,
        workflow: expect.arrayContaining(
          ['build', 'simulate', 'prove', 'install'].map((step) =>
            expect.stringMatching(new RegExp(step, 'i')),
          ),
        ),
        repos: {
          write: expect.stringMatching(/github\.com\/Hugegreencandle\/xahc$/),
          simulate: expect.stringMatching(/github\.com\/Hugegreencandle\/xahau-mcp$/),
          prove: expect.stringMatching(/github\.com\/Hugegreencandle\/xahc-prover$/),
        },
      },
    ],
    [{ involves_hook: false }, { involvesHook: false, workflow: [text] }],
  ],
  generate_settlement: PAYING.map((template) => [
    { template, limit_drops: 1_000_000, dest: ACCOUNT, cluster_account: addressOf(2) },
    {
      template,
      limitDrops: 1_000_000,
      files: { 'xahau/config.json': text },
      install: expect.stringMatching(
        `^xahc install-tx .*4C494D=00000000000F4240.*445354=${ACCOUNT_ID}`,
      ),
      prove: expect.stringMatching(/^xahc prove .*--invariant guardrail/),
      notes: texts,
    },
  ]),
  estimate_lease_cost: [
    [
      { evr_per_moment: 0.1, moments: 3, nodes: 2 },
      {
        inputs: { evrPerMoment: 0.1, moments: 3, nodes: 2, momentMinutes: 60 },
        perNodeEVR: 0.3,
        totalEVR: 0.6,
        approxDurationHours: 3,
        notes: texts,
      },
    ],
    [
      { evr_per_moment: 0, moments: 1.5, nodes: 1, moment_minutes: 30 },
      { totalEVR: 0, approxDurationHours: 0.75 },
    ],
  ],
  recommend_hosts: [
    [
      { prefer: 'reputation', ...FILTERS },
      {
        mode: 'live-onledger',
        prefer: 'reputation',
        ranked: [{ ...HOST, ...MORE_OF_HOST, hostingType: 'vps' }],
        source: text,
        query: expect.stringContaining('/hosts?'),
      },
    ],
    [{ hosts: [HOST] }, { mode: 'ranked-supplied', prefer: 'cheap', ranked: [HOST], note: text }],
  ],
  host_diagnostics: [
    [
      { address: HOST.address },
      { ...DIAGNOSIS, registration: { ...DIAGNOSIS.registration, registered: true } },
    ],
    [{ host: { ...HOST, ...MORE_OF_HOST, lastHeartbeatLedger: 1 } }, DIAGNOSIS],
    [{ address: addressOf(2) }, { found: false, redFlags: [], note: text }],
  ],
  generate_deploy_commands: [
    ['local', /hpdevkit gen /],
    ['single', /evdevkit acquire r/],
    ['cluster', /evdevkit cluster-create 5 /],
    ['cluster-manager', /cluster-manager\.js/],
  ].map(([mode, command]) => [
    { mode, host: HOST.address, nodes: 5, instance_name: 'my_app' },
    { steps: expect.arrayContaining([expect.stringMatching(command)]), notes: texts },
  ]),
  explain_error: [
    [
      { error_text: 'tecUNFUNDED_PAYMENT' },
      { matched: true, explanations: [{ cause: text, fix: text }] },
    ],
    [{ error_text: 'all is well' }, { matched: false, message: text }],
  ],
};

const OPEN_WORLD = ['recommend_hosts', 'host_diagnostics'];

let mcp;
let onLedger;
let tools;
beforeAll(async () => {
  onLedger = await startOnLedger([row(1)]);
  mcp = await connect({ env: { EVERNODE_MCP_ONLEDGER_URL: onLedger.url } });
  ({ tools } = await mcp.client.listTools());
});
afterAll(() => Promise.all([mcp.close(), onLedger.close()]));

test('all twelve are served by default, and only the two host tools are open-world', () => {
  const namesOf = (list) => list.map(({ name }) => name);
  expect(Object.keys(CALLS)).toHaveLength(12);
  expect(namesOf(tools)).toEqual(expect.arrayContaining(Object.keys(CALLS)));
  const open = tools.filter(({ name, annotations }) => name in CALLS && annotations.openWorldHint);
  expect(namesOf(open)).toEqual(OPEN_WORLD);
});

describe.each(Object.entries(CALLS))('%s', (name, calls) => {
  test('has its annotations and an output schema', () => {
    expect(tools.find((tool) => tool.name === name)).toMatchObject({
      outputSchema: { type: 'object' },
      annotations: {
        title: text,
        readOnlyHint: true,
        idempotentHint: true,
        openWorldHint: OPEN_WORLD.includes(name),
      },
    });
  });

  test.each(calls)('answers %j', async (args, expected) => {
    const { structuredContent, content } = await mcp.client.callTool({ name, arguments: args });
    expect(content).toEqual([{ type: 'text', text: JSON.stringify(structuredContent, null, 2) }]);
    expect(structuredContent).toMatchObject(expected);
  });
});
