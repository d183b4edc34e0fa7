import type { Node } from '@babel/types';
import type { Thing } from '../domain/thing.js';

/** What an effect changes: a user's output, or a file or database by name. */
export type Resource = Thing | string;

/** A change to something that consensus compares. */
export interface Effect {
  readonly node: Node;
  /** Ends the sentence "It reaches …". */
  readonly label: string;
  /** The things for which the order of changes matters. Empty if it does not. */
  readonly resources: readonly Resource[];
  /** It waits its turn behind all work that is still running. */
  readonly isQueued?: boolean;
}

/** Whether each pass of a loop that began at `start` may change the same resource. */
export function mayRepeat({ resources }: Effect, start: number): boolean {
  return resources.some((resource) => typeof resource === 'string' || resource.birth < start);
}
