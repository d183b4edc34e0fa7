import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';

interface DisclosureProps {
  summary: ComponentChildren;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** Draws its content only while it is open, since much of it is large. */
export function Disclosure({ summary, startsOpen = false, children }: DisclosureProps): VNode {
  const isOpen = useSignal(startsOpen);
  return (
    <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen.value && <div class="stack">{children}</div>}
    </details>
  );
}
