import type { Function as FunctionNode, Identifier, Node } from '@babel/types';
import type { Severity } from '../hotpocket/index.js';

export type Round = 'consensus' | 'readonly';

/** `data` has a shape that the source does not show, such as parsed JSON. */
export type ValueKind =
  'object' | 'array' | 'map' | 'set' | 'function' | 'promise' | 'data' | 'external';

export interface Binding {
  readonly name: string;
  readonly kind: 'var' | 'let' | 'const' | 'function' | 'class' | 'parameter' | 'import' | 'catch';
  /** The identifier that declares it. */
  readonly identifier: Identifier;
  readonly isModuleLevel: boolean;
  /** Every other identifier that reads or assigns it. */
  readonly references: readonly Identifier[];
}

export interface Report {
  /** Left out for a finding about the whole project. */
  node?: Node;
  /** These three replace the rule's own. */
  why?: string;
  fix?: string;
  severity?: Severity;
  /** Reports that share this, and their severity, become one finding that lists every place. */
  cause?: unknown;
  /** Further steps, after the reported node. */
  trace?: readonly { node: Node; note: string }[];
}

/** What the analysis learned. An answer covers every call of the code around the node. */
export interface Queries {
  /** True if `init` of a HotPocket contract is never called. */
  readonly isFragment: boolean;
  /** The version of the contract library that the project has installed, locked or asks for. */
  readonly libraryVersion: string | undefined;

  fileOf(node: Node): string;
  textOf(node: Node): string;
  parentOf(node: Node): Node | undefined;
  /** Undefined for a global. */
  bindingOf(identifier: Identifier): Binding | undefined;

  /** Canonical names of what an expression may be: `fs.readFileSync`, `ctx`, `user.send`. */
  namesOf(expression: Node): readonly string[];
  kindsOf(expression: Node): readonly ValueKind[];
  /** The project's functions that an expression may be. */
  functionsOf(expression: Node): readonly FunctionNode[];
  /** The literals and calls that made the objects an expression may be. */
  creatorsOf(expression: Node): readonly Node[];
  /** The strings, booleans, `null` and `undefined` it may be. An unknown part of a string is `\0`. */
  constantsOf(expression: Node, round?: Round): readonly (string | boolean | null | undefined)[];
  /** Where a path may lead: into the agreed `state`, or to a `private` file of the node. */
  placesOf(expression: Node): readonly ('state' | 'private')[];
  /** The calls that run a function. For a callback, the call that it was handed to. */
  callersOf(fn: FunctionNode): readonly Node[];
  /** Whether a node can run in a consensus round, or in a read request. */
  isReached(node: Node, round: Round): boolean;
}

export interface RuleContext extends Queries {
  report(report: Report): void;
}

/** Handlers by Babel node type. `end` runs after the last file. */
export type Visitor = {
  [Type in Node['type']]?: (node: Extract<Node, { type: Type }>) => void;
} & { end?(): void };
