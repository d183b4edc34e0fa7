import type { VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import type { Failure, Json, ToolCall } from '../../protocol.js';
import { labelFor } from '../format/text.js';
import { FailureBox } from '../ui/failure-box.js';
import { DataView } from './data-view.js';
import { VIEWS } from './views.js';

function Output({ name, args, output }: ToolCall & { output: Json }): VNode {
  // Another plugin may give a tool a known name and another shape.
  const [hasFailed] = useErrorBoundary();
  const View = VIEWS.get(name)?.view;
  if (!View || hasFailed) return <DataView value={output} />;
  return <View output={output as never} args={args} />;
}

export function ResultPanel(call: ToolCall & { output?: Json; error?: Failure }): VNode {
  const { name, args, output, error } = call;
  const title = VIEWS.get(name)?.title ?? labelFor(name);
  return (
    <article class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <code class="note">{name}</code>
      </header>
      <div class="stack">
        {error && <FailureBox failure={error} />}
        {output && <Output name={name} args={args} output={output} />}
      </div>
    </article>
  );
}
