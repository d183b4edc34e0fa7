import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { connect } from '../../test/mcp.js';
import { addressOf, row, startOnLedger } from './test-support/onledger.js';

let mcp;
let service;
beforeAll(async () => {
  service = await startOnLedger([]);
  mcp = await connect({ env: { EVERNODE_MCP_ONLEDGER_URL: service.url } });
});
afterAll(async () => {
  await Promise.all([mcp.close(), service.close()]);
  expect(service.requests).toEqual([]);
});

const recommend = (hosts, args = {}) => mcp.call('recommend_hosts', { hosts, ...args });
const order = async (hosts, args) =>
  (await recommend(hosts, args)).ranked.map(({ address }) => address).join(' ');

describe('ranking supplied hosts', () => {
  const hosts = [
    { address: 'dear', leaseDrops: 900, availableInstances: 9, hostReputation: 255, ramMb: 8000 },
    { address: 'unpriced', availableInstances: 4, hostReputation: 220, countryCode: 'de' },
    { address: 'mid', leaseAmount: '0.0005', maxInstances: 5, activeInstances: '3' },
    { address: 'cheap', leaseDrops: 10, availableInstances: 1, hostReputation: 5 },
    { address: 'full', leaseDrops: 1, availableInstances: 0, hostReputation: 254 },
    { address: 'slotless', leaseDrops: 2, hostReputation: 230 },
    { address: 'flagged', leaseDrops: 1, availableInstances: 1, flagged: true },
    { address: 'down', leaseDrops: 1, availableInstances: 1, active: 'false' },
    { address: 'cheap', leaseDrops: 1, availableInstances: 1 },
  ];

  test.each([
    [{}, 'cheap mid dear unpriced'],
    [{ prefer: 'capacity' }, 'dear unpriced mid cheap'],
    [{ prefer: 'reputation' }, 'dear slotless unpriced cheap mid'],
    [{ prefer: 'reputation', min_slots: 4 }, 'dear unpriced'],
    [{ min_slots: 0, limit: 2 }, 'full slotless'],
    [{ min_reputation: '200' }, 'dear unpriced'],
    [{ min_ram_mb: 4000 }, 'dear'],
    [{ max_evr_per_moment: 0.0005 }, 'cheap mid'],
    [{ country: 'dE' }, 'unpriced'],
    [{ country: '', limit: 1 }, 'cheap'],
  ])('%j gives %s', async (args, expected) => expect(await order(hosts, args)).toBe(expected));

  test('says that they are unverified, what was left out, and what is risky', async () => {
    const { mode, source, note } = await recommend(hosts);
    expect([mode, source]).toEqual(['ranked-supplied', undefined]);
    expect(note).toMatch(/unverified/);
    expect(note).toMatch(/1 with unknown free slots, 1 flagged, 1 inactive, 1 repeated/);
    expect(note).toMatch(/2 of these hosts have a low reputation/);
    expect((await recommend(hosts, { min_reputation: 200 })).note).not.toMatch(/low reputation/);
  });

  test('lists more than ten when asked, up to its limit', async () => {
    const many = Array.from({ length: 250 }, (_, name) => row(name));
    expect((await recommend(many, { limit: 25 })).ranked).toHaveLength(25);
    const { ranked, note } = await recommend(many, { limit: 1000 });
    expect([ranked.length, note]).toEqual([200, expect.stringMatching(/At most 200/)]);
  });

  test('refuses a country name', async () => {
    const error = await mcp.callForError('recommend_hosts', { hosts, country: 'Germany' });
    expect(error).toMatch(/country.*two-letter/);
  });
});

describe('picking a cluster', () => {
  const at = (name, domain, asnOrg, countryCode, fields) =>
    row(name, { domain, asnOrg, countryCode, leaseDrops: null, leaseAmount: '0.1', ...fields });
  const pick = async (hosts, args) => (await recommend(hosts, args)).cluster;
  const fileOf = (...names) => names.map((name) => `${addressOf(name)}\n`).join('');

  test('passes over one operator and a low reputation, and adds up exactly', async () => {
    const hosts = [
      at(1, 'a.farm.co.uk', 'N1', 'GB', { leaseAmount: '0.05' }),
      at(2, 'B.FARM.co.uk', 'N2', 'FR', { leaseAmount: '0.06' }),
      at(3, 'three.com', 'N3', 'US', { leaseAmount: '0.01', hostReputation: 199 }),
      at(4, 'other.co.uk', 'N4', 'DE'),
      at(5, 'five.com', 'N5', 'NZ', { leaseAmount: '0.15', availableInstances: 1 }),
    ];
    expect(await pick(hosts, { cluster_size: 3, threshold: 66, moments: 3 })).toMatchObject({
      hostsFile: fileOf(5, 1, 4),
      evrPerMoment: 0.3,
      totalEVR: 0.9,
      exactTotalEVR: '0.9',
      votesNeeded: 2,
      survivesFailures: 1,
      spread: { domains: 3, networks: 3, countries: 3 },
      warnings: [],
    });
  });

  test('gives up the best host when that spreads the rest', async () => {
    const hosts = [
      at(1, 'a.com', 'N1', 'DE'),
      at(2, 'a.com', 'N2', 'FR'),
      at(3, 'b.com', 'N1', 'DE'),
    ];
    expect((await pick(hosts, { cluster_size: 2 })).hostsFile).toBe(fileOf(2, 3));
  });

  test('warns of what it could not avoid, and leaves an unknown cost out', async () => {
    const hosts = [
      at(1, 'a.com', 'N1', 'DE'),
      at(2, 'a.com', 'N2', 'FR', { leaseAmount: 5 }),
      at(3, null, 'N3', 'US', { leaseAmount: null, leaseDrops: 0 }),
    ];
    const cluster = await pick(hosts, { cluster_size: 3, moments: 4 });
    expect(cluster).not.toHaveProperty('totalEVR');
    expect(cluster.warnings).toEqual(
      [
        /survives no failure/,
        /2 hosts share one domain: losing it would stop/,
        /domain of 1 host/,
        /cost is unknown/,
        /over 10 times the median/,
        /Decimal precision/,
        /two nodes on the first host/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('picks none from too few', async () => {
    const { cluster, note } = await recommend([row(1), row(1), row(2)], { cluster_size: 3 });
    expect([cluster, note]).toEqual([undefined, expect.stringMatching(/needs 3 .* only 2/)]);
  });

  test.each([
    [80, [0, 0, 0, 0, 1, 1, 1]],
    [66, [0, 0, 1, 1, 1, 2, 2]],
  ])('at threshold %d, 1 to 7 nodes survive %j failures', async (threshold, expected) => {
    const hosts = expected.map((_, name) => row(name));
    const clusters = await Promise.all(
      hosts.map((_, index) => pick(hosts, { cluster_size: index + 1, threshold })),
    );
    expect(clusters.map(({ survivesFailures }) => survivesFailures)).toEqual(expected);
  });

  test('always takes different hosts, on as many domains as there are', async () => {
    const place = fc.tuple(fc.nat(5), fc.nat(3), fc.constantFrom('DE', 'FR', 'US'));
    const property = fc.asyncProperty(fc.array(place, { minLength: 4 }), async (places) => {
      const hosts = places.map(([d, n, country], name) => at(name, `d${d}.com`, `N${n}`, country));
      const cluster = await pick(hosts, { cluster_size: 4 });
      expect(new Set(cluster.hosts.map(({ address }) => address)).size).toBe(4);
      expect(cluster.spread.domains).toBe(Math.min(4, new Set(places.map(([d]) => d)).size));
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

describe('diagnosing a supplied host', () => {
  const diagnose = (host) => mcp.call('host_diagnostics', { address: 'rIgnored', host });

  test('lists red flags in a fixed order', async () => {
    const lastHeartbeatIndex = Date.now() / 1000 - 5.5 * 3600;
    const fields = { flagged: 1, active: 0, hostReputation: 0, lastHeartbeatIndex };
    const host = row(1, { ...fields, availableInstances: null, activeInstances: 8 });
    expect((await diagnose(host)).redFlags).toEqual(
      [
        'FLAGGED',
        'INACTIVE',
        'low reputation',
        'capacity',
        'zero reputation',
        'last was 5 hours',
      ].map((words) => expect.stringContaining(words)),
    );
  });

  test('invents nothing, and does not call it registered', async () => {
    const host = { address: 'rA', ramMb: 4000, maxInstances: 0, hostReputation: null };
    expect(await diagnose({ ...host, leaseDrops: 0, lastHeartbeatLedger: 5 })).toStrictEqual({
      found: true,
      address: 'rA',
      source: 'supplied',
      note: expect.stringMatching(/unverified/),
      slots: { total: 0 },
      lease: { leaseDrops: 0 },
      specs: { ramMb: 4000 },
      redFlags: ['none detected (no data on: reports, activity, reputation, slots, heartbeat)'],
    });
  });

  test('asks for input when it has none', async () => {
    const note = expect.stringMatching(/Give `address`/);
    expect(await mcp.call('host_diagnostics')).toEqual({ found: false, redFlags: [], note });
  });
});

describe('estimate_lease_cost', () => {
  const estimate = (evr_per_moment, moments, nodes, more) =>
    mcp.call('estimate_lease_cost', { evr_per_moment, moments, nodes, ...more });

  test.each([
    [0.1, 3, 1, 0.3],
    [0.000589, 720, 5, 2.1204],
    ['0.000000001', 7, 3, 2.1e-8],
    [1.1, 1.5, 0.5, 0.825],
    [2, 0, 3, 0],
  ])('%s x %s x %s is %s', async (rate, moments, nodes, total) => {
    expect((await estimate(rate, moments, nodes)).totalEVR).toBe(total);
  });

  test('agrees with whole-number arithmetic', async () => {
    const upTo = (max) => fc.integer({ min: 1, max });
    const property = fc.asyncProperty(upTo(1e12), upTo(1e5), upTo(64), async (nanos, m, n) => {
      const { exactTotalEVR } = await estimate(Number(`${nanos}e-9`), m, n);
      const [whole, fraction = ''] = exactTotalEVR.split('.');
      expect(BigInt(whole + fraction.padEnd(9, '0'))).toBe(BigInt(nanos) * BigInt(m * n));
    });
    await fc.assert(property, { seed: 7 });
  });

  test('shows XAH apart', async () => {
    expect((await estimate(1, 1, 3)).xah).toEqual({ reserve: 1.8, transactions: 4, minFees: 4e-5 });
    expect(await estimate(1, 24, 5, { signer_list: true, moment_minutes: 30 })).toMatchObject({
      approxDurationHours: 12,
      xah: { reserve: 2.4, transactions: 12, minFees: 0.00012 },
      notes: expect.arrayContaining([expect.stringMatching(/Hosts set their own rates/)]),
    });
  });

  test('foresees the amount that evdevkit cannot pay', async () => {
    expect((await estimate(0.1, 4, 1)).notes.join()).toMatch(/-m 4.*Use 5 moments/);
    expect((await estimate(0.1, 3, 1)).notes.join()).not.toMatch(/Decimal precision/);
  });

  test('refuses a negative number and an overflow', async () => {
    await expect(estimate(1, -1, 1)).rejects.toThrow(/moments/);
    await expect(estimate(1e300, 1e300, 1)).rejects.toThrow(/INVALID_ARGUMENTS/);
  });
});

test('UK is read as GB', async () => {
  const hosts = ['GB', 'UA'].map((code) => ({
    address: code,
    countryCode: code,
    availableInstances: 1,
  }));
  const { ranked } = await mcp.call('recommend_hosts', { hosts, country: 'uk' });
  expect(ranked.map(({ address }) => address)).toEqual(['GB']);
});

describe('a host that should not be leased', () => {
  const now = Math.floor(Date.now() / 1000);
  const rankWith = (fields) => mcp.call('recommend_hosts', { hosts: [row(1), row(2, fields)] });

  test.each([
    ...['yes', ' YES ', 'y', 'True', 'on', '1', true, 2].map((flagged) => [{ flagged }, /FLAGGED/]),
    ...['no', 'N', 'off', 'inactive', 'FALSE', '0'].map((active) => [{ active }, /INACTIVE/]),
    [{ lastHeartbeatIndex: now - 7300 }, /stale heartbeat: .* 2 hours/],
    [{ lastHeartbeatIndex: String(now - 86_400) }, /stale heartbeat: .* 24 hours/],
    [{ lastHeartbeatIndex: null, lastHeartbeatTime: (now - 7300) * 1000 }, /stale heartbeat/],
    [{ lastHeartbeatIndex: 0 }, /stale heartbeat: there has been none/],
  ])('%j is left out, diagnosed, and found in a plan', async (fields, redFlag) => {
    const host = row(2, fields);
    const { ranked, note } = await rankWith(fields);
    expect([ranked.length, note]).toEqual([1, expect.stringMatching(/Left out: 1 /)]);
    expect((await mcp.call('host_diagnostics', { host })).redFlags[0]).toMatch(redFlag);
    const { findings } = await mcp.call('check_deployment', { plan: { hosts: [host] } });
    expect(findings.map(({ rule }) => rule).join()).toMatch(/host-(flagged|unavailable)/);
  });

  test.each([
    { flagged: 'no', active: 'yes' },
    { lastHeartbeatIndex: now - 5400 },
    { lastHeartbeatIndex: null },
    { lastHeartbeatIndex: 0, lastHeartbeatTime: now * 1000 },
  ])('%j is not one', async (fields) => expect((await rankWith(fields)).ranked).toHaveLength(2));
});

test('every tool knows that the host rounds 29 moments at 0.01 EVR down to 28', async () => {
  const hosts = [row(1, { leaseAmount: '0.01', leaseDrops: 10_000 })];
  const results = await Promise.all([
    mcp.call('estimate_lease_cost', { evr_per_moment: 0.01, moments: 30, nodes: 1 }),
    mcp.call('recommend_hosts', { hosts, cluster_size: 1, moments: 30 }),
    mcp.call('check_deployment', { plan: { hosts, moments: 30 } }),
  ]);
  for (const result of results) expect(JSON.stringify(result)).toMatch(/28 added.*Use 31 moments/);
});
