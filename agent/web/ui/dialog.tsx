import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog } from '../state/navigation.js';
import { Button } from '../../../web/ui/button.js';

/** The browser's own modal, which holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const titleId = useId();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const modal = element.current;
    modal?.showModal();
    return () => modal?.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => currentTarget.isConnected && closeDialog()}
    >
      <h2 id={titleId}>{title}</h2>
      <div class="stack">{children}</div>
      <Button look="quiet" icon="close" label="Close" onClick={closeDialog} />
    </dialog>
  );
}
