import { batch, computed, signal } from '@preact/signals';
import type { Network, SessionView } from '../../protocol.js';
import { toFailure } from '../client/failure.js';
import { post } from '../client/http.js';
import { alert, report } from './alert.js';
import { replaceEntries } from './transcript.js';

const RETRY_MS = 3000;

export const session = signal<Omit<SessionView, 'entries'> | undefined>(undefined);
export const account = computed(() => session.value?.wallet?.account);
export const chainId = computed(() => session.value?.wallet?.chainId);
export const mayUseTools = computed(
  () => session.value?.allowsGuests === true || account.value !== undefined,
);

export const networkOf = (id: number | undefined): Network | undefined =>
  session.value?.networks.find((network) => network.chainId === id);

export const networkName = (id: number | undefined): string =>
  networkOf(id)?.displayName ?? `Unsupported chain ${id}`;

/** Calls the API. If the server has forgotten the session, starts another and calls again. */
export async function request(path: string, body: object, abort?: AbortSignal): Promise<Response> {
  try {
    return await post(path, body, abort);
  } catch (error) {
    if (toFailure(error).code !== 'NO_SESSION') throw error;
    await updateSession('session');
    return post(path, body, abort);
  }
}

export async function ask<Reply>(path: string, body: object): Promise<Reply> {
  return (await request(path, body)).json() as Promise<Reply>;
}

/** Calls a route that answers with the whole session. */
export async function updateSession(path: string, body: object = {}): Promise<void> {
  const { entries, ...rest } = await ask<SessionView>(path, body);
  batch(() => {
    session.value = rest;
    replaceEntries(entries);
  });
}

export async function loadSession(): Promise<void> {
  while (!session.value) {
    await updateSession('session').catch((error: unknown) => {
      report(error);
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    });
  }
  alert.value = undefined;
}
