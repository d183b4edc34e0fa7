import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { sendMessage } from '../state/chat.js';
import { Button } from '../../../web/ui/button.js';

export function Question({ text, choices }: { text: string; choices: readonly string[] }): VNode {
  return (
    <div class="reply stack">
      <p class="lines">{revealHidden(text)}</p>
      <div class="row" hidden={choices.length === 0}>
        {choices.map((choice) => (
          <Button onClick={() => sendMessage(choice)}>{revealHidden(choice)}</Button>
        ))}
      </div>
    </div>
  );
}
