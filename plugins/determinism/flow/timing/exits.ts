import type { Node } from '@babel/types';
import { forEachChild, isFunction } from '../../syntax/children.js';

const JUMP = /^(Break|Return|Throw)Statement$/;

function operandsOf(test: Node | null | undefined, operator: string): number {
  if (!test || test.type === 'BooleanLiteral' || test.type === 'NumericLiteral') return 0;
  if (test.type !== 'LogicalExpression' || test.operator !== operator) return 1;
  return operandsOf(test.left, operator) + operandsOf(test.right, operator);
}

/** `guard` is how many alternatives the `if` around the node has. */
function jumpsIn(node: Node, guard: number): number {
  if (JUMP.test(node.type)) return guard;
  if (isFunction(node)) return 0;
  const inner = node.type === 'IfStatement' ? operandsOf(node.test, '||') : guard;
  let count = 0;
  forEachChild(node, (child) => (count += jumpsIn(child, inner)));
  return count;
}

/** Whether a loop can end for more than one reason, as a wait with a deadline does. */
export function hasSeveralExits(loop: Node): boolean {
  return operandsOf('test' in loop ? loop.test : undefined, '&&') + jumpsIn(loop, 1) > 1;
}
