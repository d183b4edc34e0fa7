import type * as Babel from '@babel/types';
import type { Queries, Visitor } from '../rule-context.js';
import { isFunction, walk } from '../syntax/children.js';

type Node = Babel.Node;
export type Call = Babel.CallExpression | Babel.OptionalCallExpression;
export type Member = Babel.MemberExpression | Babel.OptionalMemberExpression;

export function isCall(node: Node | undefined): node is Call {
  return node?.type === 'CallExpression' || node?.type === 'OptionalCallExpression';
}

export function isMember(node: Node | undefined): node is Member {
  return node?.type === 'MemberExpression' || node?.type === 'OptionalMemberExpression';
}

export function onCalls(visit: (call: Call) => void): Visitor {
  return { CallExpression: visit, OptionalCallExpression: visit };
}

/** The name of a property, unless it is computed at run time. */
export function keyOf(node: Member | Babel.ObjectProperty): string | undefined {
  const key = node.type === 'ObjectProperty' ? node.key : node.property;
  if (key.type === 'StringLiteral') return key.value;
  return key.type === 'Identifier' && !node.computed ? key.name : undefined;
}

/** `sort` for `list.sort()`. Empty for anything that is not a method call. */
export function methodOf(node: Node | undefined): string {
  return (isCall(node) && isMember(node.callee) && keyOf(node.callee)) || '';
}

/** `list` for `list.sort()`. */
export function receiverOf(call: Call): Node | undefined {
  return isMember(call.callee) ? call.callee.object : undefined;
}

/** Visits each property that is read with a dot or by destructuring, with the object it is on. */
export function onProperties(
  context: Queries,
  visit: (node: Member | Babel.ObjectProperty, key: string, object: Node) => void,
): Visitor {
  const onMember = (node: Member): void => {
    const key = keyOf(node);
    if (key !== undefined) visit(node, key, node.object);
  };
  return {
    MemberExpression: onMember,
    OptionalMemberExpression: onMember,
    ObjectPattern(pattern) {
      const parent = context.parentOf(pattern);
      const object = (parent?.type === 'VariableDeclarator' && parent.init) || pattern;
      for (const property of pattern.properties) {
        const key = property.type === 'ObjectProperty' ? keyOf(property) : undefined;
        if (key !== undefined) visit(property as Babel.ObjectProperty, key, object);
      }
    },
  };
}

/** Each node above this one, with the child through which it was reached. */
export function* ancestorsOf(
  context: Queries,
  node: Node,
): Generator<{ parent: Node; child: Node }> {
  for (let child = node, parent; (parent = context.parentOf(child)); child = parent) {
    yield { parent, child };
  }
}

export function functionAround(context: Queries, node: Node): Babel.Function | undefined {
  for (const { parent } of ancestorsOf(context, node)) if (isFunction(parent)) return parent;
  return undefined;
}

export function contains(root: Node, test: (node: Node) => boolean): boolean {
  let isFound = false;
  walk(root, (node) => void (isFound ||= test(node)));
  return isFound;
}

export function isNamed(context: Queries, node: Node, name: string | RegExp): boolean {
  return context
    .namesOf(node)
    .some((each) => (typeof name === 'string' ? each === name : name.test(each)));
}

export function isCallOf(context: Queries, node: Node, name: string | RegExp): node is Call {
  return isCall(node) && isNamed(context, node.callee, name);
}

export function isAssignedTo(context: Queries, node: Node): boolean {
  const parent = context.parentOf(node);
  return parent?.type === 'AssignmentExpression' && parent.left === node;
}

/** False for dead code. */
export function canRun(context: Queries, node: Node): boolean {
  return context.isReached(node, 'consensus') || context.isReached(node, 'readonly');
}

/** False if the call only takes the function as a callback. */
export function callsDirectly(context: Queries, call: Node, fn: Babel.Function): boolean {
  return isCall(call) && context.functionsOf(call.callee).includes(fn);
}
