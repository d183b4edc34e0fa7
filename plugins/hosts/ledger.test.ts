import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { startLoopback } from '../../test/loopback.js';
import { connect } from '../../test/mcp.js';
import { mayBackUp } from './ledger/backup.js';
import { HOSTS_SETTINGS } from './settings.js';
import { addressOf, row, serveRows } from './test-support/onledger.js';
import { evr, GOVERNORS, now, startXahau } from './test-support/xahau.js';

const GONE = `${'A'.repeat(64)},${'B'.repeat(64)}`;

const opened = [];
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(opened.splice(0).map((each) => each.close()));
});

const down = (_, response) => response.writeHead(500).end();

async function against({ index = down, network, env, ...hosts } = {}) {
  const xahau = await startXahau(network);
  const onLedger = await startLoopback(index);
  const mcp = await connect({
    env: { EVERNODE_MCP_ONLEDGER_URL: onLedger.url, EVERNODE_MCP_XAHAU_URL: xahau.url, ...env },
    settings: { hosts },
  });
  opened.push(xahau, onLedger, mcp);
  return {
    xahau,
    onLedger,
    recommend: (args) => mcp.call('recommend_hosts', args),
    diagnose: (name, args) => mcp.call('host_diagnostics', { address: addressOf(name), ...args }),
  };
}

const addresses = (hosts) => hosts.map(({ address }) => address);
const named = (...names) => names.map(addressOf);
const pagesOf = ({ calls }) => calls.filter(({ method }) => method === 'account_namespace');
const later = (ms) => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);

/** Host n costs n + 1 drops. */
function populate(xahau, count, fields = () => ({})) {
  for (let n = 0; n < count; n++)
    xahau.addHost(n, { price: `${n + 1}e-6`, offers: 1, ...fields(n) });
}

test('10,000 hosts are read in at most 60 requests, from one ledger, and then in none', async () => {
  const { xahau, recommend } = await against();
  const kinds = [{ heartbeat: now() - 7300 }, { offers: 0 }, { claimedPrice: '1e-7' }, {}];
  populate(xahau, 10_000, (n) => (n < 40 || n % 4 === 0 ? kinds[n % 4] : {}));
  const result = await recommend({ limit: 4 });
  expect(result).toMatchObject({
    mode: 'live-ledger',
    source: new URL(xahau.url).host,
    confirmed: true,
    note: expect.stringMatching(/OnLedger.*HTTP 500.*2500 whose heartbeat has lapsed.* no offer/),
    ranked: [2, 3, 6, 7].map((n) => ({
      address: addressOf(n),
      domain: `node.operator-${n}.com`,
      leaseAmount: (n + 1) / 1e6,
      availableInstances: 1,
      ramMb: 16_000,
    })),
  });
  const ofRegistry = xahau.calls.filter((call) => JSON.stringify(call).includes(xahau.governor));
  expect(ofRegistry).toHaveLength(55);
  const [first, ...pinned] = xahau.calls.splice(0).map(({ params }) => params.ledger_index);
  expect([first, ...new Set(pinned)]).toEqual(['validated', 1_000_000]);
  expect(await recommend({ limit: 4 })).toEqual(result);
  expect(xahau.calls).toEqual([]);
});

describe('the source', () => {
  test('is the ledger on request, and calls that come together share one read', async () => {
    const { xahau, onLedger, recommend } = await against({ index: serveRows([row(0)]) });
    populate(xahau, 3);
    const results = await Promise.all([1, 2, 3].map(() => recommend({ source: 'ledger' })));
    for (const { ranked } of results) expect(addresses(ranked)).toEqual(named(0, 1, 2));
    expect(pagesOf(xahau)).toHaveLength(1);
    expect(onLedger.requests).toEqual([]);
  });

  test('is the ledger for testnet, whose governor can be named', async () => {
    const governor = addressOf('new governor');
    const stale = await against({ network: { governor } });
    expect((await stale.recommend({ network: 'testnet' })).note).toMatch(
      new RegExp(`no Evernode registry.*${GOVERNORS.testnet}.*EVERNODE_MCP_TESTNET_GOVERNOR`),
    );
    const env = { EVERNODE_MCP_TESTNET_GOVERNOR: governor };
    const { xahau, onLedger, recommend, diagnose } = await against({ network: { governor }, env });
    populate(xahau, 1);
    expect(addresses((await recommend({ network: 'testnet' })).ranked)).toEqual(named(0));
    expect((await diagnose(0, { network: 'testnet' })).found).toBe(true);
    expect(onLedger.requests).toEqual([]);
    expect((await recommend({ source: 'ledger' })).ranked).toEqual([]);
  });

  test('is a public Xahau server only beside the public OnLedger', () => {
    const given = (settings) => mayBackUp(HOSTS_SETTINGS.schema.parse(settings));
    expect(given({})).toBe(true);
    expect(given({ onledgerUrl: 'http://127.0.0.1:1' })).toBe(false);
  });
});

test.each([
  [{ intoMoment: 1000 }, 4600],
  [{ intoMoment: 3000, frequency: 2 }, 10_200],
  [{ intoMoment: 100, size: 900 }, 1000],
])('with %j a host is active for %d s, to the second', async (network, seconds) => {
  later(0);
  const { xahau, recommend } = await against({ network });
  const heartbeats = [now() - seconds, now() - seconds - 1, 0];
  populate(xahau, 3, (n) => ({ heartbeat: heartbeats[n] }));
  expect(addresses((await recommend()).ranked)).toEqual(named(0));
});

describe('offers', () => {
  test.each([
    ['in XAH', { Amount: '1000' }],
    ['in another currency', { Amount: { ...evr('0.001'), currency: 'USD' } }],
    ["in another issuer's EVR", { Amount: { ...evr('0.001'), issuer: addressOf('mint') } }],
    ["at another price than the URI's", { Amount: evr('0.0001') }],
    ['reserved for a buyer', { Destination: addressOf('friend') }],
    ['not for sale', { Amount: undefined }],
    ["another host's", { Issuer: addressOf('other') }],
    ['not burnable', { Flags: 0 }],
  ])('do not count if %s', async (_, fields) => {
    const { xahau, recommend, diagnose } = await against();
    xahau.addOffer(xahau.addHost('none', { offers: 0 }), '0.001', fields);
    xahau.addOffer(xahau.addHost('one', { offers: 1 }), '0.001', fields);
    const { ranked } = await recommend();
    expect(ranked).toMatchObject([{ address: addressOf('one'), availableInstances: 1 }]);
    expect((await diagnose('none')).redFlags[0]).toMatch(/no free capacity: the ledger has no/);
  });

  test('set the price and the slots, whatever is claimed, and the filters see them', async () => {
    const { xahau, recommend } = await against();
    xahau.addHost('bait', { claimedPrice: '0.000001', price: '5', slots: 99 });
    xahau.addHost('modest', { claimedPrice: '9', price: '0.002', used: 20, offers: 3 });
    const old = xahau.addHost('old', { recordBytes: 125, offers: 0 });
    xahau.addObjects(old, 900);
    xahau.addOffer(old, '0.001', { Amount: evr('1000000000000000e-18'), isOld: true });
    xahau.addOffer(old, '0.0005');
    xahau.addObjects(old, 400);
    const { ranked, note } = await recommend({ max_evr_per_moment: 1 });
    expect(ranked).toMatchObject([
      { address: old, leaseAmount: 0.001, leaseDrops: 1000, availableInstances: 2 },
      { address: addressOf('modest'), leaseAmount: 0.002, availableInstances: 3 },
    ]);
    expect(note).toMatch(new RegExp(`1 dearer than 1 EVR.*several prices.*${old}`));
  });

  test('that evdevkit would buy in vain put a host last, and in no cluster', async () => {
    const { xahau, recommend, diagnose } = await against();
    const trap = xahau.addHost('trap', { price: '1e-7', offers: 0 });
    xahau.addOffer(trap, '1e-7', { Amount: '900000000' });
    xahau.addOffer(trap, '1e-7');
    populate(xahau, 2);
    const { ranked, cluster, note } = await recommend({ cluster_size: 2 });
    expect(addresses(ranked)).toEqual(named(0, 1, 'trap'));
    expect(cluster.hostsFile).not.toContain(trap);
    expect(note).toMatch(new RegExp(`listed last.*${trap}`));
    expect((await diagnose('trap')).redFlags).toEqual([expect.stringMatching(/^unsound offer/)]);
  });

  test('behind a stale marker are not taken for none', async () => {
    const { xahau, recommend, diagnose } = await against();
    populate(xahau, 2);
    xahau.addObjects(addressOf(0), 500);
    xahau.interfere = ({ params }, honest) => params.marker && honest({ ...params, marker: GONE });
    const { ranked, note } = await recommend();
    expect([addresses(ranked), note]).toEqual([named(1), expect.stringMatching(/stale marker/)]);
    expect(await diagnose(0)).toMatchObject({ found: false, note: expect.stringMatching(/stale/) });
  });
});

test('a cluster is spread over domains that only the ledger can tell', async () => {
  const { xahau, recommend } = await against();
  populate(xahau, 60, (n) => (n < 20 ? { domain: `n${n}.farm.com` } : {}));
  const { cluster } = await recommend({ cluster_size: 3, limit: 1 });
  expect(addresses(cluster.hosts)).toEqual(named(0, 20, 21));
  expect(cluster.exactTotalEVR).toBe('0.001056');
});

test('the search has a limit, which it states, and looks past a farm that would fill it', async () => {
  const { xahau, recommend } = await against();
  populate(xahau, 1000, (n) => (n < 450 ? { domain: 'farm.com' } : {}));
  const { note, cluster } = await recommend({ cluster_size: 3 });
  expect(note).toMatch(/Only 400 hosts were checked/);
  expect(cluster.spread.domains).toBe(3);
  expect(xahau.calls.filter(({ method }) => method === 'account_objects')).toHaveLength(400);
});

test('a cached registry is only a list of candidates: each is confirmed afresh', async () => {
  const { xahau, recommend } = await against();
  populate(xahau, 3);
  await recommend();
  xahau.addHost(0, { heartbeat: now() - 9000 });
  xahau.addHost(1, { offers: 0 });
  later(31_000);
  expect(addresses((await recommend()).ranked)).toEqual(named(2));
  expect(pagesOf(xahau)).toHaveLength(1);
});

describe('on the second page of the registry', () => {
  const QUOTA = 'rate limit: units quota (50000 per 10s) exhausted, retry in ~20ms';
  const http = (status, body, headers) => (_, response) =>
    response.writeHead(status, { 'retry-after': '0', ...headers }).end(body);
  const refusal = (result) => http(200, JSON.stringify({ result }));
  const PASSING = [
    ['a stale marker', (honest) => honest(GONE), /stale marker/],
    ['a stale marker whose page is gone', () => ({ account_objects: [] }), /stale marker/],
    ['no page', () => ({ status: 'success' }), /left out a page/],
    ['slowDown', refusal({ error: 'slowDown' }), /rate limit.*slowDown/],
    ['tooBusy', refusal({ error: 'tooBusy' }), /overloaded.*tooBusy/],
    ['a quota in error', () => ({ error: QUOTA }), /rate limit/],
    ['a quota in error_message', () => ({ error: 'x', error_message: QUOTA }), /rate limit/],
    ['a quota outside result', http(200, JSON.stringify({ error: QUOTA })), /rate limit/],
    ['HTTP 503', http(503, 'Server is overloaded'), /overloaded.*HTTP 503/],
    ['HTTP 429', http(429, ''), /rate limit.*HTTP 429/],
    ['noNetwork', () => ({ error: 'noNetwork' })],
    ['lgrNotFound', () => ({ error: 'lgrNotFound' })],
    ['a dropped connection', (_, response) => response.destroy(), /Could not reach/],
  ];
  const FINAL = [
    ['a skipped page', (honest) => honest(honest().marker), /records are missing for \d+ of 12/],
    ['an early end', (honest) => ({ ...honest(), marker: undefined }), /records are missing/],
    ['a loop', (honest) => honest(null), /same page/],
    ['another ledger', (honest) => ({ ...honest(), ledger_index: 5 }), /not asked for/],
    ['junk', () => ({ namespace_entries: [{ HookStateKey: 7 }] }), /malformed/],
    ['HTML', http(200, '<html>'), /no JSON-RPC result/],
    ['a long wait', () => ({ error: QUOTA.replace('20', '900000') }), /Try again in 900 s/],
  ];

  async function failing(misbehave, times) {
    const world = await against();
    const { xahau } = world;
    populate(xahau, 12);
    xahau.interfere = ({ params: { marker, ...params } }, honest, response) => {
      const from = (other = marker) =>
        honest({ ...params, limit: 10, ...(other && { marker: other }) });
      const isHit = marker?.endsWith(xahau.directory()[10].index) && times-- > 0;
      return isHit ? misbehave(from, response) : from();
    };
    return world;
  }

  test.each(PASSING)('%s that passes gives the right answer', async (_, misbehave) => {
    const { recommend } = await failing(misbehave, 1);
    expect(addresses((await recommend({ limit: 3 })).ranked)).toEqual(named(0, 1, 2));
  });

  test.each([...PASSING.filter(([, , cause]) => cause), ...FINAL])(
    '%s that stays is stated, and nothing partial is cached',
    async (_, misbehave, cause) => {
      const { xahau, recommend } = await failing(misbehave, Infinity);
      expect(await recommend()).toMatchObject({ ranked: [], note: expect.stringMatching(cause) });
      xahau.interfere = undefined;
      expect(addresses((await recommend({ limit: 3 })).ranked)).toEqual(named(0, 1, 2));
    },
  );
});

test('a server that clamps pages further, or sends an empty one, is read to the end', async () => {
  const { xahau, recommend } = await against();
  populate(xahau, 30);
  const marker = `${GONE.slice(0, 65)}${xahau.directory()[0].index}`;
  xahau.interfere = ({ method, params }, honest) =>
    method === 'account_namespace' && !params.marker
      ? { namespace_entries: [], marker }
      : honest({ ...params, limit: 1 });
  expect((await recommend({ limit: 99 })).ranked).toHaveLength(30);
  expect(pagesOf(xahau)).toHaveLength(8);
});

test('a ledger that the server has dropped is not asked for by the next call', async () => {
  const { xahau, recommend } = await against();
  populate(xahau, 1);
  xahau.interfere = ({ method, params }) =>
    method === 'account_namespace' && params.ledger_index === 1_000_000
      ? { error: 'lgrNotFound' }
      : undefined;
  expect((await recommend()).note).toMatch(/lgrNotFound/);
  expect(addresses((await recommend()).ranked)).toEqual(named(0));
});

test('a quota is waited out before the next request', async () => {
  const { xahau, diagnose } = await against();
  populate(xahau, 1);
  let opensAt;
  xahau.interfere = () => {
    opensAt ??= performance.now() + 300;
    const error = 'rate limit: units quota (50000 per 10s) exhausted, retry in ~310ms';
    return performance.now() < opensAt ? { error } : undefined;
  };
  expect((await diagnose(0)).found).toBe(true);
  expect(xahau.calls.filter(({ params }) => params.ledger_index === 'validated')).toHaveLength(2);
});

test('a server that hangs is given up at the deadline', async () => {
  const { xahau, recommend } = await against({ ledgerTimeoutMs: 300 });
  xahau.interfere = (_, __, response) => response;
  const { ranked, note } = await recommend({ source: 'ledger' });
  expect([ranked, note]).toEqual([[], expect.stringMatching(/timed out/)]);
});

describe("OnLedger's hosts", () => {
  const cheap = (n, fields) => row(n, { leaseDrops: n + 1, leaseAmount: (n + 1) / 1e6, ...fields });
  const rows = (count) => Array.from({ length: count }, (_, n) => cheap(n));

  test('are confirmed one by one, and further pages replace those that fail', async () => {
    const index = serveRows([...rows(5), cheap(5, { flagged: 1 })], { maxPageSize: 2 });
    const { xahau, onLedger, recommend, diagnose } = await against({ index });
    xahau.addHost(0, { heartbeat: now() - 9000 });
    xahau.addHost(1, { offers: 0 });
    xahau.addHost(3, { price: '0.5' });
    xahau.addHost(4, { price: '0.25' });
    xahau.addHost(5);
    const source = new URL(onLedger.url).host;
    expect(await recommend({ limit: 2 })).toMatchObject({
      mode: 'live-onledger',
      source,
      confirmed: true,
      note: expect.stringMatching(/confirmed on Xahau.*1 whose heart.*1 with no offer.*1 not in/),
      ranked: [
        { address: addressOf(4), leaseAmount: 0.25, availableInstances: 2, asnOrg: 'Network 4' },
        { address: addressOf(3), leaseAmount: 0.5, leaseDrops: 500_000 },
      ],
    });
    expect(pagesOf(xahau)).toEqual([]);
    expect(await diagnose(3)).toMatchObject({ source, lease: { evrPerMoment: 0.5 } });
    expect((await diagnose(0)).redFlags.join()).toMatch(/INACTIVE.*stale heartbeat/);
    expect((await diagnose(5)).redFlags.join()).toMatch(/FLAGGED/);
    expect((await diagnose(2)).found).toBe(false);
  });

  test('are unconfirmed if the server is silent, which is waited for once', async () => {
    const { xahau, recommend, diagnose } = await against({ index: serveRows(rows(2)) });
    xahau.interfere = (_, __, response) => response;
    const said = { confirmed: false, note: expect.stringMatching(/unconfirmed.*within 3/) };
    expect(await recommend()).toMatchObject({ ...said, ranked: [{}, {}] });
    expect(await diagnose(0)).toMatchObject({ ...said, found: true });
    expect(xahau.calls).toHaveLength(1);
  });

  test('are never a mix of confirmed and unconfirmed', async () => {
    const { xahau, recommend } = await against({ index: serveRows(rows(3)) });
    populate(xahau, 3);
    const failFor = (accounts) => {
      xahau.interfere = ({ params }) =>
        accounts.includes(params.account) ? { error: 'internal' } : undefined;
    };
    failFor(named(0, 1, 2));
    expect(await recommend()).toMatchObject({ confirmed: false, ranked: [{}, {}, {}] });
    failFor(named(1));
    const { ranked, confirmed, note } = await recommend();
    expect([addresses(ranked), confirmed]).toEqual([named(0, 2), true]);
    expect(note).toMatch(/stopped early.*internal/);
  });
});

test('a host is diagnosed from the ledger alone, without the registry being read', async () => {
  const { xahau, diagnose } = await against();
  xahau.addHost('a', { price: '0.000589', claimedPrice: '1' });
  expect(await diagnose('a')).toStrictEqual({
    found: true,
    address: addressOf('a'),
    source: new URL(xahau.url).host,
    confirmed: true,
    note: expect.stringMatching(/HTTP 500.*read on Xahau mainnet/),
    registration: {
      registered: true,
      version: '0.12.1',
      countryCode: 'DE',
      domain: 'node.operator-a.com',
    },
    reputation: 240,
    slots: { active: 3, total: 8, available: 2 },
    lease: { evrPerMoment: 0.000589, leaseDrops: 589 },
    specs: { ramMb: 16_000, diskMb: 100_000, ramMbPerInstance: 2000, diskMbPerInstance: 12_500 },
    heartbeatAgeSeconds: expect.any(Number),
    redFlags: ['none detected (no data on: reports)'],
  });
  expect(pagesOf(xahau)).toEqual([]);
  expect((await diagnose('b')).note).toMatch(/not found in the registry/);
});

test("the server's URL is used whole, and only its host is ever shown", async () => {
  const echo = await startLoopback(({ url }) => ({ result: { error: `no ${url.href} hunter22` } }));
  opened.push(echo);
  const url = `${echo.url.replace('//', '//bob:hunter22@')}/plain?x=word`;
  const { recommend, diagnose } = await against({ env: { EVERNODE_MCP_XAHAU_URL: url } });
  expect(JSON.stringify([await recommend(), await diagnose(0)])).not.toMatch(/hunter|plain|word/);
  expect(echo.requests[0].url.href).toBe(`${echo.url}/plain?x=word`);
  expect(echo.requests[0].headers.authorization).toBe(`Basic ${btoa('bob:hunter22')}`);
});
