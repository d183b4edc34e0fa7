import type { Node } from '@babel/types';

const IN_ANY_ORDER = new Set(['+', '-', '*', '^', '|', '&', '&&', '||']);
const WRAPS_AROUND = new Set(['%', '>>>']);

function isSameTarget(a: Node, b: Node): boolean {
  if (a.type === 'Identifier' && b.type === 'Identifier') return a.name === b.name;
  if (a.type === 'MemberExpression' && b.type === 'MemberExpression') {
    return isSameTarget(a.object, b.object) && isSameTarget(a.property, b.property);
  }
  return a.type === 'ThisExpression' && b.type === 'ThisExpression';
}

function isExtreme(callee: Node): boolean {
  const name = callee.type === 'MemberExpression' && callee.property;
  return !!name && name.type === 'Identifier' && /^(max|min|plus|add)$/.test(name.name);
}

/** Whether an expression folds a term into `total` in a way that no order of terms can change. */
export function foldsInto(total: Node, node: Node): boolean {
  const folds = (part: Node): boolean => foldsInto(total, part);
  switch (node.type) {
    case 'BinaryExpression':
      if (WRAPS_AROUND.has(node.operator)) return folds(node.left);
      if (!IN_ANY_ORDER.has(node.operator)) return false;
      // `total * 31 + term` mixes two operations, and so depends on the order.
      return [node.left, node.right].some(
        (side) =>
          folds(side) && (side.type !== 'BinaryExpression' || side.operator === node.operator),
      );
    case 'LogicalExpression':
      return folds(node.left) && node.right.type.endsWith('Literal');
    case 'CallExpression':
      if (!isExtreme(node.callee)) return false;
      return node.arguments.some(folds) || ('object' in node.callee && folds(node.callee.object));
    default:
      return isSameTarget(total, node);
  }
}

/** Whether an assignment only counts, sums or keeps an extreme. */
export function accumulates(node: Node): boolean {
  if (node.type === 'UpdateExpression') return true;
  if (node.type !== 'AssignmentExpression') return false;
  const { operator, left, right } = node;
  // `total += await term` reads the total before it waits, and so loses other terms.
  if (right.type === 'AwaitExpression') return false;
  if (operator === '=') return foldsInto(left, right);
  return operator.length === 2 && IN_ANY_ORDER.has(operator.charAt(0));
}
