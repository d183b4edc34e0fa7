// Invariants that hold for every contract on this runtime.
import type { Json } from './contract.js';

export interface Message {
  user: string;
  data: Json | undefined;
}

export interface Observed {
  history: {
    ledger: number;
    inputs: Message[];
    outputs: Message[];
    isDisturbed?: boolean;
    isRestored?: boolean;
  }[];
}

/** "internal-error" means that a command threw something other than a refusal. */
export function noCommandFails({ history }: Observed): void {
  const failed = history.at(-1)?.outputs.find(({ data }) => data?.code === 'internal-error');
  if (failed) throw new Error(`"${String(failed.data?.cmd)}" threw an error.`);
}
