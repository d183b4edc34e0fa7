import type { VNode } from 'preact';
import { revealHidden } from '../format/text.js';

const CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };

/** A unified diff. */
export function Diff({ text }: { text: string }): VNode {
  return (
    <pre class="diff">
      {revealHidden(text.trimEnd())
        .split('\n')
        .map((line) => (
          <span class={CLASSES[line.charAt(0)]}>
            {line}
            {'\n'}
          </span>
        ))}
    </pre>
  );
}
