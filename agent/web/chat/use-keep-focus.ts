import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** When a used button goes, such as Confirm, its focus moves to the message box and is not lost. */
export function useKeepFocus(): RefObject<HTMLElement | null> {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = section.current;
    // On a touch screen, that would bring up the keyboard.
    if (!element || matchMedia('(pointer: coarse)').matches) return undefined;
    let focused: Node | undefined;
    element.addEventListener('focusin', ({ target }) => (focused = target as Node));
    const observer = new MutationObserver(() => {
      const isLost = focused?.isConnected === false && document.activeElement === document.body;
      if (isLost) element.querySelector<HTMLElement>('.composer textarea')?.focus();
    });
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return section;
}
