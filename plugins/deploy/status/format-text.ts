import type { ErrorInfo } from '../../../core/index.js';
import { timeLeft } from '../../../web/format/duration.js';
import { count, plainNumber, revealHidden, shorten } from '../../../web/format/text.js';
import type { ClusterReport } from '../tools/inspect-cluster.js';
import type { Check, LeaseList } from './check.js';
import type { Verdict } from './verdict.js';

type Cell = string | number | undefined;

const COLOURS = { red: 31, green: 32, yellow: 33 };
const HEALTH = {
  healthy: 'green',
  degraded: 'yellow',
  stopped: 'red',
  unreachable: 'red',
} as const;

interface Line {
  text: string;
  colour?: keyof typeof COLOURS;
}

/** A host's or a server's text can neither move the cursor nor pass for a line of ours. */
const printable = (text: string): string =>
  revealHidden(text.replace(/[\t\n\r\u2028\u2029]/g, ' '));
const lines = (...texts: (string | undefined)[]): Line[] =>
  texts.flatMap((text) => (text === undefined ? [] : { text }));
const minuteOf = (iso: string): string => iso.slice(0, 16).replace('T', ' ');

function table(headings: string[], rows: Cell[][]): Line[] {
  if (rows.length === 0) return [];
  const cells = [headings, ...rows].map((row) => row.map((cell) => printable(String(cell ?? '-'))));
  const widths = headings.map((_, at) => Math.max(...cells.map((row) => row[at]?.length ?? 0)));
  const padded = cells.map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)));
  return lines('', ...padded.map((row) => `  ${row.join('  ')}`.trimEnd()), '');
}

const failure = (title: string, { code, message, hint }: ErrorInfo): Line[] => [
  { text: `${title}: ${code}: ${message}`, colour: 'red' },
  ...lines(hint && `  ${hint}`),
];

function describeLeases({ tenant, network, source, leases, ended, note }: LeaseList): Line[] {
  return [
    { text: `Leases of ${tenant} on ${network}, from ${source}: ${leases.length}` },
    ...table(
      ['LEASE', 'STATE', 'LEFT', 'ENDS (UTC)', 'EVR/HOUR', 'HOST', 'HOST IS', 'DOMAIN'],
      leases.map((lease) => [
        shorten(lease.name),
        lease.state,
        lease.secondsLeft === undefined ? undefined : timeLeft(lease.secondsLeft),
        lease.expiresAt ? minuteOf(lease.expiresAt) : 'unknown',
        plainNumber(lease.evrPerMoment),
        lease.host,
        lease.hostHealth,
        lease.domain,
      ]),
    ),
    ...lines(
      ...leases.flatMap(({ name, notes }) => notes.map((text) => `  ${shorten(name)}: ${text}`)),
      ...ended.map(
        ({ name, host, endedAt, reason }) =>
          `  ${shorten(name)} on ${host} ended at ${minuteOf(endedAt)} UTC: ${reason}.`,
      ),
      note && `  Note: ${note}`,
    ),
  ];
}

function describeCluster({ status, summary, nodes, problems, notes }: ClusterReport): Line[] {
  return [
    { text: `Cluster: ${status}`, colour: HEALTH[status] },
    { text: `  ${summary}` },
    ...table(
      ['NODE', 'STATE', 'LEDGER', 'HASH', 'VOTE', 'PEERS', 'KEY', 'IN UNL'],
      nodes.map((node) => [
        node.url,
        node.state,
        node.ledger,
        node.hash?.slice(0, 8),
        node.voteStatus,
        node.peers,
        node.publicKey?.slice(0, 10),
        node.inUnl === undefined ? undefined : node.inUnl ? 'yes' : 'no',
      ]),
    ),
    ...lines(
      ...nodes.map(({ url, detail }) => detail && `  ${url}: ${detail}`),
      ...problems.flatMap(({ cause, fix }) => [`  Cause: ${cause}`, `    Fix: ${fix}`]),
      ...notes.map((note) => `  Note: ${note}`),
    ),
  ];
}

function describeVerdict(check: Check, verdict: Verdict, warnHours: number): Line[] {
  const well = [
    check.leases && `No lease ends within ${count(warnHours, 'hour')}.`,
    check.cluster && 'Ledgers are closing.',
  ];
  const { leases, cluster } = check;
  const held = leases && 'leases' in leases ? leases.leases : [];
  const atRisk = held.filter(({ hostHealth }) =>
    /^(inactive|unregistered)$/.test(hostHealth),
  ).length;
  const warnings = [
    atRisk > 0 && `The host of ${count(atRisk, 'lease')} is not active.`,
    cluster &&
      'status' in cluster &&
      cluster.closing &&
      cluster.status === 'degraded' &&
      'The cluster is degraded.',
  ].filter((text) => typeof text === 'string');
  const ok: Line = { text: `OK: ${well.filter(Boolean).join(' ')}`, colour: 'green' };
  return [
    ...(verdict.exitCode === 0 ? [ok] : []),
    ...warnings.map((text): Line => ({ text: `WARNING: ${text}`, colour: 'yellow' })),
    ...verdict.alerts.map((text): Line => ({ text: `ALERT: ${text}`, colour: 'red' })),
    ...verdict.unknown.map((text): Line => ({ text: `UNKNOWN: ${text}`, colour: 'yellow' })),
  ];
}

export function formatText(
  check: Check,
  verdict: Verdict,
  { warnHours, hasColour }: { warnHours: number; hasColour: boolean },
): string {
  const { leases, cluster } = check;
  const sections = [
    leases && ('error' in leases ? failure('Leases', leases.error) : describeLeases(leases)),
    cluster && ('error' in cluster ? failure('Cluster', cluster.error) : describeCluster(cluster)),
    describeVerdict(check, verdict, warnHours),
  ];
  const paint = ({ text, colour }: Line): string =>
    colour && hasColour ? `\x1b[${COLOURS[colour]}m${printable(text)}\x1b[0m` : printable(text);
  return sections.flatMap((section) => section?.map(paint).join('\n').trimEnd() ?? []).join('\n\n');
}
