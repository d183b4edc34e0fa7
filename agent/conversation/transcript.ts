import { randomUUID } from 'node:crypto';
import type { ChatEvent, Entry, EntryBody } from '../protocol.js';

const MAX_ENTRIES = 200;
const MAX_CHARACTERS = 16_000_000;

/** What the page shows. It is kept here so that a reload loses nothing. */
export class Transcript {
  readonly entries: Entry[] = [];
  private readonly sizes = new WeakMap<Entry, number>();
  private readonly listeners = new Set<(event: ChatEvent) => void>();

  /** Gives the function that stops listening. */
  listen(listener: (event: ChatEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(event: ChatEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  add<Body extends EntryBody>(body: Body): Body & { id: string } {
    const entry = { ...body, id: randomUUID() };
    this.entries.push(entry);
    this.changed(entry);
    return entry;
  }

  changed(entry: Entry): void {
    this.sizes.set(entry, JSON.stringify(entry).length);
    this.emit({ type: 'entry', entry });
    const size = (): number =>
      this.entries.reduce((sum, each) => sum + (this.sizes.get(each) ?? 0), 0);
    while (
      this.entries.length > MAX_ENTRIES ||
      (this.entries.length > 1 && size() > MAX_CHARACTERS)
    ) {
      this.entries.shift();
    }
  }

  /** The reply to the person's last message, as far as it has come. */
  sinceLastMessage(): Entry[] {
    return this.entries.slice(this.entries.findLastIndex(({ kind }) => kind === 'user') + 1);
  }

  /** Adds to the reply at the end, or starts one. */
  say(text: string): void {
    const last = this.entries.at(-1);
    if (last?.kind === 'reply') {
      last.text += text;
      this.emit({ type: 'text', id: last.id, text });
    } else if (text.trim()) {
      this.add({ kind: 'reply', text: text.trimStart() });
    }
  }
}
