import type { Token } from './token.js';

export interface ExtensionPointDefinition<T> {
  name: string;
  /** The id of the plugin that lists this point in its `extensionPoints`. */
  owner: string;
  /** Two contributions with one key stop start-up. */
  keyOf?(contribution: T): string;
  /** Throws to refuse a contribution at start-up. */
  validate?(contribution: T): void;
}

/** Injecting an extension point gives all its contributions, in plugin order. */
export type ExtensionPoint<T> = ExtensionPointDefinition<T> & Token<readonly T[]>;

export interface Contribution {
  point: ExtensionPoint<unknown>;
  values: readonly unknown[];
}

export function defineExtensionPoint<T>(
  definition: ExtensionPointDefinition<T>,
): ExtensionPoint<T> {
  return definition;
}

export function contribute<T>(point: ExtensionPoint<T>, ...values: NoInfer<T>[]): Contribution {
  return { point, values };
}
