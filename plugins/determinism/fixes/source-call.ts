import type { Node } from '@babel/types';
import type { MendContext, Site } from '../mend.js';
import { argumentsOf } from './edits.js';

/** The call of a source. One that is handed to other code, as in `map(Math.random)`, has no arguments of its own. */
export interface SourceCall {
  readonly node: Node;
  readonly args: readonly Node[];
  readonly isHandedOn: boolean;
}

/** Undefined where the call may also run something else, which an edit would cut out. */
export function sourceCallAt(context: MendContext, { node, name }: Site): SourceCall | undefined {
  const args = argumentsOf(context, node);
  if (!node || !args || !('callee' in node)) return undefined;
  const isSource = (expression: Node): boolean =>
    context.functionsOf(expression).length === 0 &&
    context.namesOf(expression).every((each) => each === name);
  const handed = args.find((each) => context.namesOf(each).length > 0 && isSource(each));
  if (handed) return { node: handed, args: [], isHandedOn: true };
  return isSource(node.callee) ? { node, args, isHandedOn: false } : undefined;
}
