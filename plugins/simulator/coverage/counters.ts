import type { Node } from '@babel/types';
import type { Rewrite } from './rewrite.js';

/** Gives the code that counts a run of this node, or nothing if the node is not the project's. */
export type Count = (node: Node, isBranch: boolean) => string | undefined;

/** These do nothing when they are reached, or are counted by what they hold. */
const NOT_COUNTED = /^(?:(?:Block|Empty)Statement|(?:Function|Import|Export\w+)Declaration)$/;

/** Counts each statement, arrow body and side of a `?:`, `&&`, `||` or `??` right below `node`. */
export function addCounters(node: Node, rewrite: Rewrite, count: Count): void {
  const statement = (child: Node | null | undefined, needsBraces: boolean): void => {
    const counter = child && !NOT_COUNTED.test(child.type) && count(child, false);
    if (!counter) return;
    if (needsBraces) rewrite.wrap(child, `{${counter};`, '}');
    else rewrite.wrap(child, `${counter};`);
  };
  const expression = (child: Node, isBranch: boolean): void => {
    const counter = count(child, isBranch);
    if (counter) rewrite.wrap(child, `(${counter},`, ')');
  };

  switch (node.type) {
    case 'Program':
    case 'BlockStatement':
    case 'StaticBlock':
      return node.body.forEach((child) => statement(child, false));
    case 'SwitchCase':
      return node.consequent.forEach((child) => statement(child, false));
    case 'IfStatement':
      return [node.consequent, node.alternate].forEach((child) => statement(child, true));
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'WithStatement':
      return statement(node.body, true);
    case 'ArrowFunctionExpression':
      return node.expression ? expression(node.body, false) : undefined;
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].forEach((child) => expression(child, true));
    case 'LogicalExpression':
      return expression(node.right, true);
  }
}
