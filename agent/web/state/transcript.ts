import { signal } from '@preact/signals';
import type { Entry } from '../../protocol.js';
import { recordExchange } from './traffic.js';

export const entries = signal<readonly Entry[]>([]);

/** Set while a reply streams. Aborting it stops the reply. */
export const turn = signal<AbortController | undefined>(undefined);

function noteTraffic(entry: Entry): void {
  if (entry.kind === 'tool') recordExchange({ ...entry, channel: 'Chat' });
}

export function putEntry(entry: Entry): void {
  const list = entries.value;
  const index = list.findIndex(({ id }) => id === entry.id);
  entries.value = index < 0 ? [...list, entry] : list.with(index, entry);
  noteTraffic(entry);
}

export function appendText(id: string, text: string): void {
  const entry = entries.value.find((each) => each.id === id);
  if (entry?.kind === 'reply') putEntry({ ...entry, text: entry.text + text });
}

export function replaceEntries(snapshot: readonly Entry[]): void {
  // A snapshot may be ahead of a streaming reply or behind it. Only cards change outside a turn.
  const cardFor = (entry: Entry): Entry =>
    snapshot.find(({ id, kind }) => id === entry.id && kind === 'card') ?? entry;
  const isStreaming = turn.value !== undefined && snapshot.length > 0;
  entries.value = isStreaming ? entries.value.map(cardFor) : snapshot;
  entries.value.forEach(noteTraffic);
}
