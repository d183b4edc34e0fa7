import type { VNode } from 'preact';
import type { Failure } from '../failure.js';
import { revealHidden } from '../format/text.js';

export function FailureBox({ failure }: { failure: Failure }): VNode {
  return (
    <div class="callout bad" role="alert">
      <p class="lines">{revealHidden(failure.message)}</p>
      {failure.hint && <p class="lines muted">{revealHidden(failure.hint)}</p>}
    </div>
  );
}
