import { signal } from '@preact/signals';
import { PageError, unreachable, type Failure } from '../../../web/failure.js';
import type { DevView } from '../dev/view.js';

export const view = signal<DevView | undefined>(undefined);
export const isConnected = signal(true);

/** The browser connects again by itself, so the page outlives a restart of `dev`. */
export function followCluster(): void {
  const events = new EventSource('/api/events');
  events.onerror = () => (isConnected.value = false);
  events.onmessage = ({ data }: MessageEvent<string>) => {
    isConnected.value = true;
    view.value = JSON.parse(data) as DevView;
  };
}

export async function ask<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new PageError(unreachable('dev'));
  });
  const body = (await response.json()) as Reply & { error: Failure };
  if (!response.ok) throw new PageError(body.error);
  return body;
}

/** Gives a line that says what came of it. */
export async function control(name: string, input: object = {}): Promise<string> {
  const headers = { 'content-type': 'application/json' };
  const init = { method: 'POST', headers, body: JSON.stringify(input) };
  return (await ask<{ text: string }>(name, init)).text;
}
