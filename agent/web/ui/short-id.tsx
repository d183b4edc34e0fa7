import type { VNode } from 'preact';
import { revealHidden, shorten } from '../../../web/format/text.js';
import { CopyButton } from '../../../web/ui/copy-button.js';

/** An address, a key or a name, short enough for a table. The button copies all of it. */
export function ShortId({ id }: { id: string }): VNode {
  return (
    <span class="hash">
      <code title={id}>{revealHidden(shorten(id))}</code> <CopyButton text={id} />
    </span>
  );
}
