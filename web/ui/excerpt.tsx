import type { VNode } from 'preact';
import { revealHidden } from '../format/text.js';

const MAX_LINE_LENGTH = 300;

interface ExcerptProps {
  lines: readonly string[];
  /** From 1. */
  line: number;
  /** How many lines to show on each side. */
  context?: number;
}

/** A marked line of source, among its neighbours. */
export function Excerpt({ lines, line, context = 0 }: ExcerptProps): VNode | null {
  if (lines[line - 1] === undefined) return null;
  const first = Math.max(1, line - context);
  const shown = lines.slice(first - 1, line + context);
  const indent = Math.min(...shown.map((text) => text.search(/\S/)).filter((at) => at >= 0));
  return (
    <div class="excerpt">
      {shown.map((text, index) => {
        const Text = first + index === line ? 'mark' : 'span';
        const cut = text.length > indent + MAX_LINE_LENGTH ? '…' : '';
        return (
          <Text>
            <i>{first + index}</i>
            <code>{revealHidden(text.slice(indent, indent + MAX_LINE_LENGTH)) + cut}</code>
          </Text>
        );
      })}
    </div>
  );
}
