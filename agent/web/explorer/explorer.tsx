import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ToolInfo } from '../../protocol.js';
import { view } from '../state/navigation.js';
import { mayUseTools } from '../state/session.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { useAction } from '../../../web/ui/use-action.js';
import { listTools } from './tool-calls.js';
import { ToolForm } from './tool-form.js';

export function Explorer(): VNode {
  const tools = useSignal<ToolInfo[]>([]);
  const filter = useSignal('');
  const chosenName = useSignal('');
  const { run, failure } = useAction();
  const isInUse = view.value === 'tools' && mayUseTools.value;
  useEffect(() => {
    if (isInUse) void run(async () => (tools.value = await listTools()));
  }, [isInUse]);

  const wanted = filter.value.trim().toLowerCase();
  const matching = tools.value.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(wanted),
  );
  const chosen = tools.value.find(({ name }) => name === chosenName.value);
  return (
    <section class="explorer" aria-label="Tool explorer">
      <div class="tool-list">
        <input
          type="search"
          aria-label="Filter the tools"
          placeholder="Filter the tools"
          onInput={(event) => (filter.value = event.currentTarget.value)}
        />
        <select
          size={6}
          aria-label="Tool"
          value={chosenName.value}
          onChange={(event) => (chosenName.value = event.currentTarget.value)}
        >
          {matching.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div key={chosen?.name} class="tool-page stack">
        {failure && <FailureBox failure={failure} />}
        {chosen ? (
          <ToolForm tool={chosen} />
        ) : (
          <>
            <h2>Tool explorer</h2>
            <p class="muted">
              {mayUseTools.value
                ? 'Choose a tool. Its form is built from its schema, and the call goes over the WebSocket transport, with no model in between.'
                : 'Connect a wallet to use the tools.'}
            </p>
          </>
        )}
      </div>
    </section>
  );
}
