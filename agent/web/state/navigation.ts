import { signal } from '@preact/signals';
import type { SourceFile, UploadPurpose } from '../../protocol.js';

export const VIEWS = { chat: 'Chat', activity: 'Activity', tools: 'Tools', traffic: 'Traffic' };
export type View = keyof typeof VIEWS;

const viewInAddress = (): View => {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? (name as View) : 'chat';
};

export const view = signal(viewInAddress());
addEventListener('hashchange', () => (view.value = viewInAddress()));

export function show(name: View): void {
  if (view.value !== name) location.hash = view.value = name;
}

export type OpenDialog = { purpose: 'wallet' } | { purpose: UploadPurpose; file?: SourceFile };

export const dialog = signal<OpenDialog | undefined>(undefined);

export function closeDialog(): void {
  dialog.value = undefined;
}
