import type { Function as FunctionNode, Node } from '@babel/types';
import { forEachChild, isFunction } from '../../syntax/children.js';

const JUMP = /^(Break|Return|Throw)Statement$/;

function operandsOf(test: Node | null | undefined, operator: string): number {
  if (!test || test.type === 'BooleanLiteral' || test.type === 'NumericLiteral') return 0;
  if (test.type !== 'LogicalExpression' || test.operator !== operator) return 1;
  return operandsOf(test.left, operator) + operandsOf(test.right, operator);
}

/** `guard` is how many alternatives the `if` around the node has. */
function waysTo(isExit: (node: Node) => boolean, node: Node, guard: number): number {
  if (isExit(node)) return guard;
  if (isFunction(node)) return 0;
  const inner = node.type === 'IfStatement' ? operandsOf(node.test, '||') : guard;
  let count = 0;
  forEachChild(node, (child) => (count += waysTo(isExit, child, inner)));
  return count;
}

/** Whether a loop can end for more than one reason, as a wait with a deadline does. */
export function hasSeveralExits(loop: Node): boolean {
  return (
    operandsOf('test' in loop ? loop.test : undefined, '&&') +
      waysTo(({ type }) => JUMP.test(type), loop, 1) >
    1
  );
}

/** The same for the callback of an interval, which ends where it is cleared. */
export function isClearedInSeveralCases(callback: FunctionNode | undefined): boolean {
  const isClearing = (node: Node): boolean =>
    node.type === 'Identifier' && node.name === 'clearInterval';
  return !!callback && waysTo(isClearing, callback.body, 1) > 1;
}
