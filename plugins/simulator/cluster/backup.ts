import { STATE, type Tree } from '../runtime/tree.js';

/** The agreed state after a ledger. */
export interface Backup {
  readonly seqNo: number;
  readonly tree: Tree;
}

const isState = ([name]: [string, unknown]): boolean => name.startsWith(`${STATE}/`);

/** A node with the state of a backup. Its config and its private files stay as they are. */
export const restored = (own: Tree, { tree }: Backup): Tree =>
  new Map([...[...own].filter((file) => !isState(file)), ...[...tree].filter(isState)]);
