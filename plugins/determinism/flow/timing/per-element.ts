import type { Identifier, Node } from '@babel/types';
import { forEachChild, isFunction } from '../../syntax/children.js';
import { variableOf } from '../../syntax/scopes.js';
import type { Machine } from '../machine.js';

const IDENTIFIES = /^(id|key|name|address|publicKey|file\w*|path)$|Id$/;
const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const MAX_DEPTH = 4;

function innermostScopeOf(m: Machine, node: Node): Node | undefined {
  const parent = m.parentOf(node);
  return !parent || LOOP.test(parent.type) || isFunction(parent)
    ? parent
    : innermostScopeOf(m, parent);
}

const spans = (outer: Node | null | undefined, { start, end }: Node): boolean =>
  !!outer && (outer.start ?? 0) <= (start ?? 0) && (end ?? 0) <= (outer.end ?? 0);

/** Whether the innermost loop or callback declares the variable, and gives it another value each time. */
function isElement(m: Machine, declared: Identifier, scope: Node): boolean {
  if (!isFunction(scope)) {
    return spans('left' in scope ? scope.left : 'init' in scope ? scope.init : undefined, declared);
  }
  const position = scope.params.findIndex((parameter) => spans(parameter, declared));
  const args = m.callStack.at(-1) ?? [];
  if (position < 0) return false;
  const isCallback = args[0] === m.element && position < 2;
  return isCallback || !!args[position]?.things.some((thing) => m.element.things.includes(thing));
}

/** Whether a call's first argument names another thing in each pass of the loop that is running. */
export function namesEachElement(m: Machine, call: Node): boolean {
  const scope = innermostScopeOf(m, call);
  const varies = (node: Node, depth: number): boolean => {
    if (node.type === 'MemberExpression' && node.property.type === 'Identifier') {
      if (node.computed) return varies(node.property, depth);
      // Two elements may well share a property such as `to` or `kind`.
      return IDENTIFIES.test(node.property.name) && varies(node.object, depth);
    }
    if (node.type === 'Identifier') {
      const declared = variableOf(node)?.identifier;
      if (!declared || !scope) return false;
      const declarator = m.parentOf(declared);
      const init = declarator?.type === 'VariableDeclarator' ? declarator.init : undefined;
      return (
        isElement(m, declared, scope) || (!!init && depth < MAX_DEPTH && varies(init, depth + 1))
      );
    }
    let isFound = false;
    forEachChild(node, (child) => {
      const isMethod =
        'callee' in node && child === node.callee && child.type === 'MemberExpression';
      isFound ||= varies(isMethod ? child.object : child, depth);
    });
    return isFound;
  };
  const path = 'arguments' in call ? call.arguments?.[0] : undefined;
  return !!path && varies(path, 0);
}
