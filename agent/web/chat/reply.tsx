import type { ComponentChildren, VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { CodeBlock } from '../../../web/ui/code-block.js';

const FENCED = /```[^\n`]*\n([\s\S]*?)(?:```|$)/;
const INLINE = /(`[^`\n]+`|\*\*[^*\n]+\*\*)/;

function inline(part: string, index: number): ComponentChildren {
  if (index % 2 === 0) return part;
  return part.startsWith('`') ? <code>{part.slice(1, -1)}</code> : <b>{part.slice(2, -2)}</b>;
}

/** Of Markdown, only code and bold are drawn. Links, images and HTML stay the text that they are. */
export function Reply({ text }: { text: string }): VNode {
  const blocks = text.split(FENCED).map((block, index) => {
    if (index % 2 === 1) return <CodeBlock text={block.trimEnd()} />;
    const prose = revealHidden(block.trim());
    return prose && <p class="lines">{prose.split(INLINE).map(inline)}</p>;
  });
  return <div class="reply stack">{blocks}</div>;
}
