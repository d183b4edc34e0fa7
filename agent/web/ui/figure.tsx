import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';

/** The one number that a result is about. */
export function Figure({ amount, unit }: { amount: string; unit: string }): VNode {
  return (
    <p class="figure">
      {amount} <span class="muted">{revealHidden(unit)}</span>
    </p>
  );
}
