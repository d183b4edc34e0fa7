import type { Node } from '@babel/types';
import type { Queries } from './rule-context.js';

/** Offsets are those of the syntax tree, in which every line ends in `\n`. */
export interface TextEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Edits that remove a finding. They are applied all together, or not at all. */
export interface Repair {
  /** What they do, in the imperative: "Use the time of the ledger". */
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** What the author must judge first. With this the edits are only suggested. */
  readonly caveat?: string;
}

/** No edit is safe. The advice replaces the finding's `fix`. */
export interface Refusal {
  readonly advice: string;
}

export type Mend = Repair | Refusal | undefined;

/** Where a finding is. */
export interface Site {
  /** The source's call or read, or the reported node. For SQL, its string, or none in a .sql file. */
  readonly node: Node | undefined;
  readonly file: string;
  readonly offset: number;
  /** The source's canonical name. Empty for a visitor's report. */
  readonly name: string;
  /** The other rules with a high or medium finding at the same node. */
  readonly alongside: readonly string[];
}

/** How code at some place can get at the contract's `ctx`. */
export interface Access {
  /** An expression, such as `ctx` or `this.context`. */
  readonly code: string;
  /** What must change for it to work, such as a parameter that is passed down. */
  readonly edits: readonly TextEdit[];
  /** Set where those edits change when the code runs. */
  readonly caveat?: string;
}

export interface MendContext extends Queries {
  /** Every node of the judged files, parents first. */
  readonly nodes: readonly Node[];
  sourceOf(file: string): string;
  replace(node: Node, text: string): TextEdit;
  insertBefore(node: Node, text: string): TextEdit;
  insertAfter(node: Node, text: string): TextEdit;
  /** Undefined where there is no way. With `mayRepeat`, the node may be made to run more often. */
  contextAt(node: Node, options?: { mayRepeat?: boolean }): Access | undefined;
}
