import type { VNode } from 'preact';
import { download } from '../../../web/download.js';
import { count } from '../../../web/format/text.js';
import { Button } from '../../../web/ui/button.js';
import { Facts } from '../../../web/ui/facts.js';
import { Notes } from '../../../web/ui/notes.js';
import { Table, type Column } from '../../../web/ui/table.js';
import { ShortId } from '../ui/short-id.js';
import type { Result } from './result.js';

interface Host {
  address: string;
  domain?: string;
  countryCode?: string;
  leaseAmount?: number;
  leaseDrops?: number;
  availableInstances?: number;
  hostReputation?: number;
  ramMb?: number;
}

interface Cluster {
  hosts: Host[];
  hostsFile: string;
  moments: number;
  exactTotalEVR?: string;
  votesNeeded: number;
  survivesFailures: number;
  warnings: string[];
}

const DROPS_PER_EVR = 1e6;

const priceOf = ({ leaseAmount, leaseDrops }: Host): number | undefined =>
  leaseAmount ?? (leaseDrops === undefined ? undefined : leaseDrops / DROPS_PER_EVR);

const drawAddress = ({ address }: Host): VNode => <ShortId id={address} />;

const COLUMNS: Column<Host>[] = [
  { heading: 'Host', value: (host) => host.address, draw: drawAddress },
  { heading: 'EVR an hour', value: priceOf, isNumeric: true },
  { heading: 'Slots', value: (host) => host.availableInstances, isNumeric: true },
  { heading: 'Reputation', value: (host) => host.hostReputation, isNumeric: true },
  { heading: 'RAM MB', value: (host) => host.ramMb, isNumeric: true },
  { heading: 'Country', value: (host) => host.countryCode },
  { heading: 'Domain', value: (host) => host.domain },
];

function ClusterView({ cluster }: { cluster: Cluster }): VNode {
  const { hosts, hostsFile, moments, exactTotalEVR, votesNeeded, survivesFailures } = cluster;
  return (
    <>
      <h3>Suggested cluster</h3>
      <Table label="Cluster" columns={COLUMNS} rows={hosts} />
      <Facts
        facts={[
          ['Lease', exactTotalEVR && `${exactTotalEVR} EVR for ${count(moments, 'hour')}`],
          ['Votes needed', `${votesNeeded} of ${hosts.length}`],
          ['Survives', `${count(survivesFailures, 'node')} down`],
        ]}
      />
      <Notes notes={cluster.warnings} isWarning />
      <div class="row">
        <Button icon="download" onClick={() => download('hosts.txt', hostsFile)}>
          Download hosts.txt
        </Button>
      </div>
    </>
  );
}

export function Hosts({
  output,
}: Result<{ ranked: Host[]; cluster?: Cluster; note?: string }>): VNode {
  const { ranked, cluster, note } = output;
  return (
    <>
      {ranked.length > 0 ? (
        <Table label="Hosts" columns={COLUMNS} rows={ranked} />
      ) : (
        <p>No hosts to show.</p>
      )}
      <Notes notes={[note]} isWarning={ranked.length === 0} />
      {cluster && <ClusterView cluster={cluster} />}
    </>
  );
}
