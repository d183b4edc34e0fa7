import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { connect } from '../../../test/mcp.js';
import { addressOf } from '../test-support/onledger.js';
import { eventParameters } from '../test-support/xahau-records.js';
import { evr, EVR_ISSUER, now, startXahau } from '../test-support/xahau.js';

const HOUR = 3600;
const tenant = addressOf('tenant');
const iso = (seconds) => new Date(seconds * 1000).toISOString().replace('.000', '');

let xahau, mcp, host, at;
beforeEach(async () => {
  xahau = await startXahau();
  mcp = await connect({ env: { EVERNODE_MCP_XAHAU_URL: xahau.url } });
  host = xahau.addHost('a', { price: '0.01' });
  at = now() - 2000;
});
afterEach(() => Promise.all([mcp.close(), xahau.close()]));

const list = (args) => mcp.call('list_leases', { tenant, ...args });
const only = async (args) => (await list(args)).leases[0];
const chatter = (count, time) => {
  const payment = { TransactionType: 'Payment', Account: addressOf('x'), Destination: tenant };
  for (let sent = 0; sent < count; sent++) xahau.record(tenant, time, { ...payment, Amount: '1' });
};

describe('an expiry', () => {
  test('counts extensions, but not a refused one, and rounds down as the host does', async () => {
    const lease = xahau.lease(tenant, host, { at });
    lease.extend('0.3');
    lease.extend('0.5', { reply: 'evnExtendError' });
    lease.extend('0.29');
    lease.extend('2e-2');
    const result = await list();
    expect(result).toStrictEqual({
      tenant,
      network: 'mainnet',
      source: new URL(xahau.url).host,
      ledger: expect.any(Number),
      ended: [],
      leases: [
        {
          name: lease.name,
          host,
          domain: 'node.operator-a.com',
          evrPerMoment: 0.01,
          state: 'active',
          expiresAt: iso(at + (1 + 30 + 28 + 2) * HOUR),
          secondsLeft: expect.any(Number),
          hostHealth: 'active',
          hostReputation: 240,
          heartbeatAgeSeconds: expect.any(Number),
          notes: [expect.stringMatching(/0\.5 EVR\) was refused and refunded/)],
        },
      ],
    });
    const pinned = xahau.calls.slice(1).map(({ params }) => params);
    expect(new Set(pinned.map((each) => each.ledger_index ?? each.ledger_index_max))).toEqual(
      new Set([result.ledger]),
    );
  });

  test("is the host's own less its start-up, whatever happened", async () => {
    const extension = fc.record({
      cents: fc.integer({ min: 1, max: 99 }),
      fate: fc.constantFrom(
        {},
        {},
        { reply: null },
        { reply: 'evnRefund' },
        { reply: 'evnExtendError' },
        { from: addressOf('forger') },
        { result: 'tecPATH_DRY' },
      ),
    });
    const story = fc.tuple(fc.constantFrom('0.01', '0.1', '0.07', '0.000589'), fc.array(extension));
    const expected = fc.sample(story, { seed: 1, numRuns: 60 }).map(([price, extensions], n) => {
      const lease = xahau.lease(tenant, host, { at: at - n * 25, price, isOld: n % 2 === 0 });
      for (const { cents, fate } of extensions) lease.extend(String(cents / 100), fate);
      return { name: lease.name, expiresAt: iso(lease.expiry - 40) };
    });
    expected.sort((a, b) => a.expiresAt.localeCompare(b.expiresAt));
    expect((await list()).leases).toMatchObject(expected);
  });

  test('counts a repeated reply once, and a forged refund not at all', async () => {
    const request = xahau.lease(tenant, host, { at }).extend('0.02');
    const reply = (Account, event) =>
      xahau.record(tenant, at + 500, {
        ...{ TransactionType: 'Payment', Account, Destination: tenant, Amount: '1' },
        HookParameters: eventParameters(event, request),
      });
    reply(host, 'evnExtendSuccess');
    reply(addressOf('forger'), 'evnRefund');
    expect(await only()).toMatchObject({ expiresAt: iso(at + 3 * HOUR), notes: [] });
  });

  test('yields to a host that names an earlier one', async () => {
    const lease = xahau.lease(tenant, host, { at });
    lease.extend('0.2', { short: 5 });
    const { expiresAt, notes } = await only();
    expect(lease.expiry - Date.parse(expiresAt) / 1000).toBeGreaterThanOrEqual(0);
    expect(lease.expiry - Date.parse(expiresAt) / 1000).toBeLessThan(HOUR);
    expect(notes.join()).toMatch(/earlier expiry/);
  });

  test("is unknown, and last, where the server's history is too short", async () => {
    const old = xahau.lease(tenant, host, { at: at - 1000 });
    old.extend('0.5', { at: at + 100 });
    const recent = xahau.lease(tenant, host, { at });
    xahau.historyFrom = at - 500;
    const { leases, note, extension } = await list({ extend_to: iso(at + 9 * HOUR) });
    expect(leases).toMatchObject([{ name: recent.name }, { name: old.name, state: 'unknown' }]);
    expect(leases[1]).not.toHaveProperty('expiresAt');
    expect(note).toMatch(/expiry of 1 lease\(s\) is unknown.*1 lease\(s\) are left out/);
    expect(extension.commands.join()).not.toContain(old.name);
  });

  test('is found pages back, and history is read no further than needed', async () => {
    const bought = at - 30 * 86_400;
    chatter(600, bought - 100);
    xahau.lease(tenant, host, { at: bought }).extend('10');
    chatter(450, at);
    expect((await only()).expiresAt).toBe(iso(bought + 1001 * HOUR));
    expect(xahau.calls.filter(({ method }) => method === 'account_tx')).toHaveLength(3);
  });

  test('is unknown, with the cause, if history fails before the purchase', async () => {
    xahau.lease(tenant, host, { at: at - 500 });
    chatter(250, at - 100);
    xahau.lease(tenant, host, { at });
    xahau.interfere = ({ params }) => (params.marker?.seq ? { error: 'internal' } : undefined);
    const { leases, note } = await list();
    expect(leases.map(({ state }) => state)).toEqual(['active', 'unknown']);
    expect(note).toMatch(/only in part.*refused account_tx \(internal\)/);
  });
});

describe('a lease that is not running', () => {
  const STORIES = [
    ['refused', () => xahau.lease(tenant, host, { at, reply: 'evnAcquireError' })],
    ['refused', () => xahau.lease(tenant, host, { at, reply: 'evnRefund' })],
    ['unanswered', () => xahau.lease(tenant, host, { at, reply: null })],
    ['unanswered', () => xahau.lease(tenant, host, { at, from: addressOf('forger') })],
    ['expired', () => xahau.lease(tenant, host, { at: at - HOUR })],
    [
      'terminated',
      () => {
        const lease = xahau.lease(tenant, host, { at });
        lease.extend('0.5');
        lease.terminate();
        return lease;
      },
    ],
  ];

  test.each(STORIES)(
    'is %s, is not extended, and stays in sight once burnt',
    async (state, play) => {
      const { name, burn } = play();
      const { leases, extension } = await list({ extend_to: iso(at + 99 * HOUR) });
      expect(leases).toMatchObject([{ state }]);
      expect(extension).toMatchObject({ totalEVR: '0', commands: [], transactions: [] });
      burn(at + 300);
      const ended = [{ name, host, endedAt: iso(at + 300), reason: state }];
      expect(await list()).toMatchObject({ leases: [], ended });
    },
  );

  test('is pending while the reply is due', async () => {
    xahau.lease(tenant, host, { at: now() - 20, reply: null });
    expect((await only()).state).toBe('pending');
  });

  test('is forgotten a week after it ended', async () => {
    xahau.lease(tenant, host, { at: at - 8 * 86_400 }).burn();
    expect(await list()).toMatchObject({
      ended: [],
      note: expect.stringMatching(/holds no lease/),
    });
  });
});

test('a dead or unregistered host is named, and is not paid', async () => {
  xahau.lease(tenant, xahau.addHost('dead', { heartbeat: now() - 3 * HOUR }), { at });
  xahau.lease(tenant, addressOf('gone'), { at: at + 1 });
  const { leases, extension } = await list({ extend_to: iso(at + 9 * HOUR) });
  expect(leases.map(({ hostHealth }) => hostHealth)).toEqual(['inactive', 'unregistered']);
  expect(extension.commands).toEqual([]);
});

describe('extending to a date', () => {
  const PAY = {
    commands(lease, price, { commands }) {
      for (const command of commands.filter((each) => each.includes(lease.name))) {
        const [, moments] = /^EV_NETWORK=mainnet evdevkit extend-instance r\w+ \w+ -m (\d+)$/.exec(
          command,
        );
        lease.extend(String(Number(moments) * Number(price)));
      }
    },
    transactions(lease, _, { transactions }) {
      lease.extend(transactions.find((tx) => JSON.stringify(tx).includes(lease.name)).Amount.value);
    },
  };

  test.each(Object.keys(PAY))('by the %s reaches it, and leaves nothing to pay', async (way) => {
    const prices = ['0.01', '0.1', '0.000589', '0.0000017', '3'];
    const leases = prices.map((price) => xahau.lease(tenant, host, { at, price }));
    const extend_to = iso(at + 29.5 * HOUR);
    const planned = await list({ extend_to });
    leases.forEach((lease, n) => PAY[way](lease, prices[n], planned.extension));
    const after = await list({ extend_to });
    expect(after.leases.map(({ expiresAt }) => expiresAt)).toEqual(
      planned.leases.map(({ extend }) => extend.expiresAt),
    );
    for (const { expiry } of leases) expect(expiry).toBe(at + 40 + 30 * HOUR);
    expect(after.extension).toMatchObject({ totalEVR: '0', commands: [] });
  });

  test('gives transactions that can be applied only once', async () => {
    const names = [0, 1].map((n) => xahau.lease(tenant, host, { at: at + n * HOUR * 0.5 }).name);
    const { extension } = await list({ extend_to: iso(at + 29.25 * HOUR) });
    expect(extension.totalEVR).toBe('0.57001');
    expect(extension.transactions).toEqual(
      ['0.29001', '0.28'].map((value, n) => ({
        TransactionType: 'Payment',
        Account: tenant,
        Destination: host,
        Amount: { currency: 'EVR', issuer: EVR_ISSUER, value },
        NetworkID: 21337,
        Sequence: 102 + n,
        HookParameters: eventParameters('evnExtendLease', names[n]),
      })),
    );
  });

  test('does not pay again while a payment awaits its reply', async () => {
    xahau.lease(tenant, host, { at }).extend('0.1', { at: now() - 10, reply: null });
    const { leases, extension } = await list({ extend_to: iso(at + 9 * HOUR) });
    expect(leases[0].notes.join()).toMatch(/might pay twice/);
    expect(extension.commands).toEqual([]);
  });
});

describe("a tenant's tokens", () => {
  test('are found past empty pages, and apart from other tokens', async () => {
    xahau.addObjects(tenant, 850);
    const { name } = xahau.lease(tenant, host, { at });
    xahau.addToken(tenant, host, '1', { URI: 'CAFE' });
    xahau.addToken(tenant, tenant, '1', { Amount: evr('1') });
    xahau.addObjects(tenant, 500);
    expect((await list()).leases).toMatchObject([{ name }]);
  });

  test('are never cut short by a stale marker', async () => {
    xahau.addObjects(tenant, 400);
    xahau.lease(tenant, host, { at });
    const gone = `${'A'.repeat(64)},${'B'.repeat(64)}`;
    xahau.interfere = ({ params }, honest) => params.marker && honest({ ...params, marker: gone });
    expect(await mcp.callForError('list_leases', { tenant })).toMatch(
      /LEDGER_INCOMPLETE.*stale marker/,
    );
  });
});

test('bad input is refused before anything is sent, and is not repeated', async () => {
  for (const wrong of ['snoPBrXtMeMyMHUVTgbuqAfg1SUTb', tenant.toLowerCase(), `${tenant}; ls`]) {
    const error = await mcp.callForError('list_leases', { tenant: wrong });
    expect(error).toMatch(/INVALID_ARGUMENTS: tenant is not a valid/);
    expect(error).not.toContain(wrong);
  }
  expect(await mcp.callForError('list_leases', { tenant, extend_to: 'soon' })).toMatch(/ISO date/);
  expect(xahau.calls).toEqual([]);
  expect(await mcp.callForError('list_leases', { tenant })).toMatch(/NOT_FOUND.*mainnet/);
});
