import type { VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import type { Failure, Json, ToolCall } from '../../protocol.js';
import { asText, labelFor, revealHidden } from '../../../web/format/text.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { Notes } from '../../../web/ui/notes.js';
import { DataView } from './data-view.js';
import { ValuesUsed } from './values-used.js';
import { VIEWS } from './views.js';

function Output({ name, args, subject, output }: ToolCall & { output: Json }): VNode {
  // Another plugin may give a tool a known name and another shape.
  const [hasFailed] = useErrorBoundary();
  const View = VIEWS.get(name)?.view;
  if (!View || hasFailed) return <DataView value={output} />;
  return <View output={output as never} args={args} subject={subject} />;
}

export const titleOf = (name: string): string => VIEWS.get(name)?.title ?? labelFor(name);

export function PanelHeader({ name, subject }: Omit<ToolCall, 'args'>): VNode {
  return (
    <header>
      <h2>
        {titleOf(name)} {subject && <span class="subject">{revealHidden(subject)}</span>}
      </h2>
      <code class="note">{name}</code>
    </header>
  );
}

export function ResultPanel(call: ToolCall & { output?: Json; error?: Failure }): VNode {
  const { name, args, subject, output, error } = call;
  const unread = Array.isArray(output?.unread) ? output.unread.map(asText) : [];
  return (
    <article class="panel" aria-label={titleOf(name)}>
      <PanelHeader name={name} subject={subject} />
      <div class="stack">
        {(error ?? !VIEWS.get(name)?.statesItsValues) && <ValuesUsed args={args} />}
        {error && <FailureBox failure={error} />}
        <Notes notes={unread.map((text) => `Not read, so not vouched for: ${text}`)} isWarning />
        {output && <Output name={name} args={args} subject={subject} output={output} />}
      </div>
    </article>
  );
}
