import { useSignal } from '@preact/signals';
import type { Failure } from '../failure.js';
import { toFailure } from '../failure.js';

interface Action {
  isRunning: boolean;
  failure: Failure | undefined;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Work whose progress and failure are shown where it was started. */
export function useAction(): Action {
  const state = useSignal<Omit<Action, 'run'>>({ isRunning: false, failure: undefined });
  return {
    ...state.value,
    async run(work) {
      state.value = { isRunning: true, failure: undefined };
      const failure = await work().then(() => undefined, toFailure);
      state.value = { isRunning: false, failure };
    },
  };
}
