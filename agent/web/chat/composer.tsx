import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { sendMessage } from '../state/chat.js';
import { mayUseTools, session } from '../state/session.js';
import { turn } from '../state/transcript.js';
import { Button } from '../../../web/ui/button.js';
import { Shortcuts } from './shortcuts.js';

function EngineNote(): VNode {
  const engine = session.value?.engine;
  return (
    <p class="note engine">
      {engine?.kind === 'model'
        ? `Answers come from ${engine.main}. It can be wrong: read each card before you confirm.`
        : 'No model key is set, so the built-in interpreter answers. Where it is unsure, it shows a form.'}
    </p>
  );
}

export function Composer(): VNode {
  const draft = useSignal('');
  const running = turn.value;

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    const text = draft.value.trim();
    if (!text || turn.value) return;
    draft.value = '';
    if (!(await sendMessage(text))) draft.value ||= text;
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) void send(event);
  }

  return (
    <div class="column">
      <form class="composer" onSubmit={send}>
        <textarea
          aria-label="Message"
          placeholder={mayUseTools.value ? 'Ask, or say what to do' : 'Connect a wallet to begin'}
          rows={1}
          autofocus
          disabled={!mayUseTools.value}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onKeyDown={sendOnEnter}
        />
        <div class="spread">
          <Shortcuts />
          {running ? (
            <Button key="stop" icon="stop" label="Stop" onClick={() => running.abort()} />
          ) : (
            <Button
              key="send"
              look="primary"
              icon="send"
              label="Send"
              disabled={!draft.value.trim()}
            />
          )}
        </div>
      </form>
      <EngineNote />
    </div>
  );
}
