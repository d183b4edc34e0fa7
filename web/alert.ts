import { signal } from '@preact/signals';
import type { Failure } from './failure.js';
import { toFailure } from './failure.js';

/** The last failure that has no place of its own on the page. */
export const alert = signal<Failure | undefined>(undefined);

export function report(error: unknown): void {
  alert.value = toFailure(error);
}

/** Runs what the person asked for, and shows why if it fails. */
export function attempt(action: () => Promise<unknown>): Promise<void> {
  alert.value = undefined;
  return action().then(() => undefined, report);
}
