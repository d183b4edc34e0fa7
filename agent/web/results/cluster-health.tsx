import type { VNode } from 'preact';
import { count, revealHidden } from '../../../web/format/text.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Notes } from '../../../web/ui/notes.js';
import { Table, type Column } from '../../../web/ui/table.js';
import { ShortId } from '../ui/short-id.js';
import type { Result } from './result.js';

interface Node {
  url: string;
  state: string;
  detail?: string;
  ledger?: number;
  hash?: string;
  voteStatus?: string;
  publicKey?: string;
  inUnl?: boolean;
}

interface Health {
  status: string;
  summary: string;
  problems: { cause: string; fix: string }[];
  nodes: Node[];
  unl?: string[];
  notes: string[];
}

const TONES: Record<string, Tone | undefined> = {
  ...{ healthy: 'good', ok: 'good', duplicate: 'neutral' },
  ...{ stopped: 'bad', unreachable: 'bad', down: 'bad', forked: 'bad' },
};

const drawState = (state: string): VNode => <Badge tone={TONES[state] ?? 'warn'}>{state}</Badge>;

const NODES: Column<Node>[] = [
  { heading: 'Node', value: (node) => node.url },
  { heading: 'State', value: (node) => node.state, draw: (node) => drawState(node.state) },
  { heading: 'Ledger', value: (node) => node.ledger, isNumeric: true },
  { heading: 'Hash', value: (node) => node.hash?.slice(0, 8) },
  { heading: 'Vote', value: (node) => node.voteStatus },
  {
    heading: 'In UNL',
    value: ({ inUnl }) => (inUnl === undefined ? undefined : inUnl ? 'yes' : 'no'),
  },
];

export function ClusterHealth({ output }: Result<Health>): VNode {
  const { status, summary, problems, nodes, unl, notes } = output;
  const members: Column<string>[] = [
    { heading: 'Key', value: (key) => key, draw: (key) => <ShortId id={key} /> },
    {
      heading: 'Node',
      value: (key) => nodes.find(({ publicKey }) => publicKey === key)?.url ?? 'not seen',
    },
  ];
  return (
    <>
      <p>
        {drawState(status)} {revealHidden(summary)}
      </p>
      <Table label="Nodes" columns={NODES} rows={nodes} />
      <Notes notes={nodes.map(({ url, detail }) => detail && `${url}: ${detail}`)} />
      {problems.map(({ cause, fix }) => (
        <>
          <p>{revealHidden(cause)}</p>
          <p class="callout good">
            <b>Fix</b> {revealHidden(fix)}
          </p>
        </>
      ))}
      {unl && (
        <Disclosure summary={`UNL of ${count(unl.length, 'member')}`}>
          <Table label="UNL" columns={members} rows={unl} />
        </Disclosure>
      )}
      <Notes notes={notes} />
    </>
  );
}
