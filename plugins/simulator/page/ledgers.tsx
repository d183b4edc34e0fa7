import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { report } from '../../../web/alert.js';
import { asText, count, shorten } from '../../../web/format/text.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Diff } from '../../../web/ui/diff.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Notes } from '../../../web/ui/notes.js';
import type { LedgerView, Message, Place } from '../dev/view.js';
import { ask } from './api.js';
import { Section } from './section.js';

export const placeOf = ({ file, line }: Place): string =>
  file ? `${file}${line ? `:${line}` : ''}` : '';

/** Green for a node that is with the majority, and red for one that is not. */
function toneOf(mark: string, all: readonly string[]): Tone {
  if (mark === 'down') return 'warn';
  const alike = all.filter((other) => other === mark).length;
  return /^[A-Z]$/.test(mark) && alike * 2 > all.filter((other) => other !== 'down').length
    ? 'good'
    : 'bad';
}

function Messages({ title, messages }: { title: string; messages: Message[] }): VNode | null {
  if (messages.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      {messages.map(({ user, data }) => (
        <p>
          <span class="note" title={user}>
            {asText(/^ed[0-9a-f]{64}$/.test(user) ? shorten(user) : user)}
          </span>{' '}
          <code>{asText(data)}</code>
        </p>
      ))}
    </div>
  );
}

function StateDiff({ id, ledger }: LedgerView): VNode | null {
  const diff = useSignal<string | undefined>(undefined);
  useEffect(
    () => void ask<{ text: string }>(`diff/${id}`).then(({ text }) => (diff.value = text), report),
    [id, ledger],
  );
  if (diff.value === undefined) return null;
  return (
    <div>
      <h3>State</h3>
      {diff.value ? <Diff text={diff.value} /> : <p class="note">No change.</p>}
    </div>
  );
}

function gistOf({ inputs, outputs, logs, problems }: LedgerView): string {
  const counts = { input: inputs, output: outputs, log: logs, problem: problems };
  const parts = Object.entries(counts).flatMap(([noun, { length }]) =>
    length > 0 ? count(length, noun) : [],
  );
  return parts.join(', ') || 'idle';
}

function Row(ledger: LedgerView): VNode {
  const { since, nodes, status, inputs, outputs, logs, problems } = ledger;
  const summary = (
    <span class="row grow">
      <b class="number">{since ? `${since}–${ledger.ledger}` : ledger.ledger}</b>
      {nodes.map((mark, index) => (
        <span role="img" title={`Node ${index + 1}`} aria-label={`Node ${index + 1}: ${mark}`}>
          <Badge tone={toneOf(mark, nodes)}>{mark}</Badge>
        </span>
      ))}
      {status !== 'agreed' && <Badge tone="bad">{status}</Badge>}
      <span class="note">{gistOf(ledger)}</span>
    </span>
  );
  return (
    <li>
      <Disclosure summary={summary} startsOpen={outputs.length + problems.length > 0}>
        <Messages title="Inputs" messages={inputs} />
        <Messages title="Outputs" messages={outputs} />
        <Notes
          notes={problems.map((problem) => `${problem.message} ${placeOf(problem)}`)}
          isWarning
        />
        {logs.map(({ nodes: writers, text }) => (
          <div>
            <h3>Log of node {writers.join(', ')}</h3>
            <CodeBlock text={text.trimEnd()} />
          </div>
        ))}
        <StateDiff {...ledger} />
      </Disclosure>
    </li>
  );
}

export function Ledgers({ ledgers }: { ledgers: LedgerView[] }): VNode {
  return (
    <Section title="Ledgers">
      <p class="note">
        The latest first, with a mark for each node. Nodes with the same letter agree.
      </p>
      <ol class="ruled ledgers">
        {ledgers.map((ledger) => (
          <Row key={ledger.id} {...ledger} />
        ))}
      </ol>
    </Section>
  );
}
