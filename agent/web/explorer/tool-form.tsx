import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ToolCall, ToolInfo, ToolOutcome } from '../../protocol.js';
import { ResultPanel } from '../results/result-panel.js';
import { runTools } from '../state/chat.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { JsonBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Form, type ReadField } from '../../../web/ui/form.js';
import { SchemaField } from './schema-field.js';
import { fieldsOf, readFields } from './schema.js';
import { callTool } from './tool-calls.js';

function Answer({ call }: { call: ToolCall & ToolOutcome }): VNode {
  const { name, args, output, error } = call;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div class="answer stack" ref={element}>
      <ResultPanel {...call} />
      {output?.transaction !== undefined && (
        <div class="row">
          <Button onClick={() => runTools(`Run ${name}`, { name, args })}>
            Make a card in the chat
          </Button>
        </div>
      )}
      <Disclosure summary="Raw result">
        <JsonBlock value={output ?? { error }} />
      </Disclosure>
    </div>
  );
}

export function ToolForm({ tool }: { tool: ToolInfo }): VNode {
  const { name, description, inputSchema, annotations } = tool;
  const fields = fieldsOf(inputSchema);
  const running = useSignal<AbortController | undefined>(undefined);
  const progress = useSignal('');
  const answer = useSignal<(ToolCall & ToolOutcome) | undefined>(undefined);
  useEffect(() => () => running.value?.abort(), []);

  async function submit(read: ReadField): Promise<void> {
    if (running.value) return;
    const call = { name, args: readFields(fields, read) };
    const { signal } = (running.value = new AbortController());
    progress.value = 'Running';
    answer.value = undefined;
    const onProgress = (message: string): unknown => (progress.value = message);
    answer.value = { ...call, ...(await callTool(call, { signal, onProgress })) };
    running.value = undefined;
  }

  const actions = (
    <>
      <Button look="primary">Call</Button>
      {running.value && (
        <>
          <Button onClick={() => running.value?.abort()}>Stop</Button>
          <span class="working" role="status">
            {progress.value}
          </span>
        </>
      )}
    </>
  );
  return (
    <div class="stack">
      <h2 class="row">
        <code>{name}</code> {annotations?.readOnlyHint && <Badge>read-only</Badge>}
      </h2>
      <p class="muted">{description}</p>
      <Form onSubmit={submit} actions={actions}>
        {fields.map((field) => (
          <SchemaField field={field} />
        ))}
      </Form>
      {answer.value && <Answer call={answer.value} />}
    </div>
  );
}
