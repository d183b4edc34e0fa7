import type { VNode } from 'preact';
import { revealHidden } from '../format/text.js';
import { CopyButton } from './copy-button.js';

const MAX_SHOWN = 100_000;

export function CodeBlock({ text }: { text: string }): VNode {
  const cut = text.length > MAX_SHOWN ? '\n… (cut here; Copy takes it all)' : '';
  return (
    <div class="code-block">
      <pre>{revealHidden(text.slice(0, MAX_SHOWN)) + cut}</pre>
      <CopyButton text={text} />
    </div>
  );
}

export const JsonBlock = ({ value }: { value: unknown }): VNode => (
  <CodeBlock text={JSON.stringify(value, null, 2)} />
);
