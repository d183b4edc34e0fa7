import type { VNode } from 'preact';
import { download } from '../../../web/download.js';
import { timeLeft } from '../../../web/format/duration.js';
import { localTime, shorten } from '../../../web/format/text.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Facts } from '../../../web/ui/facts.js';
import { Notes } from '../../../web/ui/notes.js';
import { Table, type Column } from '../../../web/ui/table.js';
import { ShortId } from '../ui/short-id.js';
import type { Result } from './result.js';

interface Lease {
  name: string;
  host: string;
  evrPerMoment: number;
  state: string;
  expiresAt?: string;
  secondsLeft?: number;
  hostHealth: string;
  notes: string[];
  extend?: { moments: number; evr: string; expiresAt: string };
}

interface Ended {
  name: string;
  host: string;
  endedAt: string;
  reason: string;
}

interface Extension {
  until: string;
  totalEVR: string;
  commands: string[];
  transactions: object[];
}

interface LeaseList {
  tenant: string;
  network: string;
  source: string;
  leases: Lease[];
  ended: Ended[];
  extension?: Extension;
  note?: string;
}

const SOON_SECONDS = 86_400;

function drawTimeLeft({ state, secondsLeft }: Lease): VNode {
  if (secondsLeft === undefined) return <Badge tone="warn">{state}</Badge>;
  if (secondsLeft <= 0) return <Badge tone="bad">{state}</Badge>;
  const isActive = state === 'active';
  const tone: Tone = isActive && secondsLeft > SOON_SECONDS ? 'good' : 'warn';
  return <Badge tone={tone}>{timeLeft(secondsLeft) + (isActive ? '' : `, ${state}`)}</Badge>;
}

const IDS: Column<Pick<Lease, 'name' | 'host'>>[] = [
  { heading: 'Lease', value: ({ name }) => name, draw: ({ name }) => <ShortId id={name} /> },
  { heading: 'Host', value: ({ host }) => host, draw: ({ host }) => <ShortId id={host} /> },
];

const HELD: Column<Lease>[] = [
  ...IDS,
  { heading: 'Left', value: (lease) => lease.secondsLeft, draw: drawTimeLeft },
  {
    heading: 'Ends',
    value: (lease) => lease.expiresAt,
    draw: ({ expiresAt }) => (expiresAt ? localTime(expiresAt) : '–'),
  },
  { heading: 'EVR an hour', value: (lease) => lease.evrPerMoment, isNumeric: true },
  {
    heading: 'Host is',
    value: (lease) => lease.hostHealth,
    draw: ({ hostHealth }) => (
      <Badge tone={hostHealth === 'active' ? 'good' : 'warn'}>{hostHealth}</Badge>
    ),
  },
];

const ENDED: Column<Ended>[] = [
  ...IDS,
  { heading: 'Ended', value: (lease) => lease.endedAt, draw: (lease) => localTime(lease.endedAt) },
  { heading: 'Why', value: (lease) => lease.reason },
];

const EXTENDED: Column<Lease>[] = [
  ...IDS,
  { heading: 'Hours added', value: ({ extend }) => extend?.moments, isNumeric: true },
  {
    heading: 'EVR',
    value: ({ extend }) => Number(extend?.evr),
    draw: ({ extend }) => extend?.evr,
    isNumeric: true,
  },
];

function ExtensionView({ extension, leases }: { extension: Extension; leases: Lease[] }): VNode {
  const { until, totalEVR, commands, transactions } = extension;
  const save = (): void => download('extend-leases.json', JSON.stringify(transactions, null, 2));
  return (
    <>
      <h3>
        To last until {localTime(until)}: {totalEVR} EVR
      </h3>
      {commands.length > 0 && (
        <>
          <Table
            label="Extension"
            columns={EXTENDED}
            rows={leases.filter(({ extend }) => extend)}
          />
          <CodeBlock text={commands.join('\n')} />
          <div class="row">
            <Button icon="download" onClick={save}>
              Download unsigned transactions
            </Button>
          </div>
        </>
      )}
    </>
  );
}

export function Leases({ output }: Result<LeaseList>): VNode {
  const { tenant, network, source, leases, ended, extension, note } = output;
  return (
    <>
      <Facts
        facts={[
          ['Tenant', <code>{tenant}</code>],
          ['Network', `${network}, from ${source}`],
        ]}
      />
      {leases.length > 0 && <Table label="Leases" columns={HELD} rows={leases} />}
      <Notes
        notes={leases.map(({ name, notes }) => notes[0] && `${shorten(name)}: ${notes.join(' ')}`)}
        isWarning
      />
      {ended.length > 0 && (
        <>
          <h3>Ended in the last 7 days</h3>
          <Table label="Ended leases" columns={ENDED} rows={ended} />
        </>
      )}
      <Notes notes={[note]} isWarning={leases.length === 0 || !!extension} />
      {extension && <ExtensionView extension={extension} leases={leases} />}
    </>
  );
}
