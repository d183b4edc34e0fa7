import { batch, computed, signal } from '@preact/signals';
import type { Network, SessionView } from '../../protocol.js';
import { toFailure } from '../../../web/failure.js';
import { post } from '../client/http.js';
import { alert, report } from '../../../web/alert.js';
import { amend } from './transactions.js';
import { entries as shownEntries, replaceEntries } from './transcript.js';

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

async function adopt(response: Response): Promise<void> {
  const { entries, ...rest } = (await response.json()) as SessionView;
  batch(() => {
    session.value = rest;
    replaceEntries(entries);
  });
}

/** Calls the API. If the server has forgotten the session, starts another and calls again. */
export async function request(path: string, body: object, abort?: AbortSignal): Promise<Response> {
  try {
    return await post(path, body, abort);
  } catch (error) {
    if (toFailure(error).code !== 'NO_SESSION') throw error;
    for (const entry of shownEntries.value)
      if (entry.kind === 'card' && entry.card.hash) amend(entry.card.hash, { needsReceipt: true });
    const wasSignedIn = account.value !== undefined;
    await adopt(await post('session', {}));
    // What was asked as one account must not go ahead as a guest.
    if (wasSignedIn && !account.value) throw error;
    return post(path, body, abort);
  }
}

export async function ask<Reply>(path: string, body: object): Promise<Reply> {
  return (await request(path, body)).json() as Promise<Reply>;
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/** Calls a route that answers with the whole session. One at a time, so that the newest wins. */
export function updateSession(path: string, body: object = {}): Promise<void> {
  const update = lastUpdate.then(() => request(path, body)).then(adopt);
  lastUpdate = update.catch(() => undefined);
  return update;
}

/** Picks up what the page has missed. A failure can wait until the person asks for something. */
export const catchUp = (): Promise<void> => updateSession('session').catch(() => undefined);

export async function loadSession(): Promise<void> {
  while (!session.value) {
    await updateSession('session').catch((error: unknown) => {
      report(error);
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    });
  }
  alert.value = undefined;
  document.addEventListener('visibilitychange', () => document.hidden || catchUp());
}
