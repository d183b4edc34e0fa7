import { afterAll, describe, expect, test } from '@jest/globals';
import { BIN, runCli } from '../../../test/cli.js';
import { start, until } from '../../../test/serve.js';
import { timeLeft } from '../../../web/format/duration.js';
import { addressOf } from '../../hosts/test-support/onledger.js';
import { startXahau } from '../../hosts/test-support/xahau.js';
import { startNode } from '../test-support/scripted-node.js';
import { formatText } from './format-text.js';
import { verdictOf } from './verdict.js';

const lease = (hours, fields) => ({
  ...{ name: 'AB'.repeat(32), host: 'rHost', evrPerMoment: 1e-7, hostHealth: 'active', notes: [] },
  ...{ state: hours === undefined ? 'unknown' : 'active', secondsLeft: hours && hours * 3600 },
  ...fields,
});
const holding = (...leases) => ({ network: 'mainnet', leases, ended: [] });
const cluster = (closing, state = 'ok') => ({ closing, nodes: [{ state }] });
const FAILED = { error: { code: 'HTTP_TIMEOUT', message: 'No answer.' } };

test.each([
  ['all is well', holding(lease(25)), cluster(true), 0],
  ['a node is down, and ledgers close', undefined, cluster(true, 'down'), 0],
  ['a lease was given up', holding(lease(25), lease(-1, { state: 'terminated' })), undefined, 0],
  ['a lease ends on the limit', holding(lease(24), lease(99)), cluster(true), 1],
  ['a lease has run out', holding(lease(-99), lease(99)), undefined, 1],
  ['no lease', holding(), cluster(true), 1],
  ['only a refused lease', holding(lease(undefined, { state: 'refused' })), undefined, 1],
  ['stopped, and leases unread', FAILED, cluster(false), 1],
  ['one due, and one unknown', holding(lease(1), lease()), FAILED, 1],
  ['an unknown expiry', holding(lease(99), lease()), cluster(true), 2],
  ['leases unread', FAILED, cluster(true), 2],
  ['unreachable', holding(lease(99)), cluster(undefined, 'down'), 2],
  ['two contracts', undefined, cluster(true, 'other-contract'), 2],
])('%s', (_, leases, cluster, exitCode) => {
  expect(verdictOf({ leases, cluster }, 24).exitCode).toBe(exitCode);
});

test("a stranger's text reaches the terminal as text, on its own line", () => {
  const evil = 'a\x1b[2J\x9b\u202e\r\nOK: forged';
  const check = {
    leases: { ...holding(lease(1, { domain: evil, notes: [evil] })), note: evil },
    cluster: { error: { code: 'X', message: evil, hint: evil } },
  };
  const text = formatText(check, verdictOf(check, 24), { warnHours: 24, hasColour: false });
  expect(text).not.toMatch(/[^\P{C}\n]|^OK/mu);
  expect(text).toContain('0.0000001');
});

test('time left is rounded down', () => {
  expect([59, 3599, 3600, 90_000, 86_460, -7260].map(timeLeft)).toEqual([
    ...['under 1 min', '59 min', '1 h', '1 d 1 h', '1 d', '2 h 1 min ago'],
  ]);
});

const xahau = await startXahau();
afterAll(() => xahau.close());

describe('the command', () => {
  const tenant = addressOf('tenant');
  const host = xahau.addHost('a', { price: '0.01' });
  xahau.lease(tenant, host).extend('0.3');
  const env = { EVERNODE_MCP_XAHAU_URL: xahau.url, EVERNODE_MCP_HOST: '0.0.0.0' };
  const status = (...args) => runCli(['status', '--tenant', tenant, ...args], { env });

  test('shows both tables, and exits by --warn-hours', async () => {
    const { url } = await startNode();
    const { code, stdout, stderr } = await status(`${url},\n${url}/`);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(
      new RegExp(`active +1 d 6 h .* 0.01 +${host}[^]*${url} +ok [^]*^OK: `, 'm'),
    );
    const due = await status('--warn-hours', '31', '--format', 'json');
    expect(due.code).toBe(1);
    expect(JSON.parse(due.stdout)).toMatchObject({ exitCode: 1, leases: { leases: [{ host }] } });
  });

  test('without the hosts plugin, it still shows the cluster', async () => {
    const { code, stdout } = await status((await startNode()).url, '--without', 'hosts');
    expect(code).toBe(2);
    expect(stdout).toMatch(/needs the plugin "hosts"[^]*Cluster: healthy/);
  });

  test('--watch reads the leases once, spares a full node, and ends at Ctrl-C', async () => {
    const full = await startNode({
      rewrite: (message, socket) =>
        message.type === 'stat_response' ? void socket.terminate() : message,
    });
    xahau.calls.length = 0;
    const args = ['--tenant', tenant, full.url, '--watch', '--interval', '1', '--format', 'json'];
    const watcher = start(process.execPath, [BIN, 'status', ...args], { env });
    let text = '';
    watcher.child.stdout.on('data', (chunk) => (text += chunk));
    await until(() => text.split('\n').length > 4, 120_000);
    expect(await watcher.stop('SIGINT')).toBe(2);
    expect(JSON.parse(text.split('\n')[3]).cluster.nodes[0].detail).toMatch(/avoid a ban/);
    expect(full.connections).toBe(3);
    expect(xahau.calls.filter(({ method }) => method === 'account_tx')).toHaveLength(1);
  });
});
