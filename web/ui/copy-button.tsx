import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { attempt } from '../alert.js';
import { Button } from './button.js';

const SHOW_COPIED_MS = 1500;

export function CopyButton({ text }: { text: string }): VNode | null {
  const isCopied = useSignal(false);
  // Browsers give no clipboard to a plain-HTTP page beyond loopback.
  if (!isSecureContext) return null;

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    isCopied.value = true;
    setTimeout(() => (isCopied.value = false), SHOW_COPIED_MS);
  }

  return (
    <Button
      look="quiet"
      icon={isCopied.value ? 'check' : 'copy'}
      label={isCopied.value ? 'Copied' : 'Copy'}
      onClick={() => attempt(copy)}
    />
  );
}
