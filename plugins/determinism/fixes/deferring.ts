import type { Node, ObjectProperty, VariableDeclarator } from '@babel/types';
import type { Facts } from '../flow/facts.js';
import type { MendContext, TextEdit } from '../mend.js';
import { ancestorsOf, contains, functionAround, isMember, keyOf } from '../queries/nodes.js';
import {
  between,
  endOf,
  insertAfter,
  insertBefore,
  isParenthesized,
  isTypeScript,
  startOf,
} from './edits.js';

const MAX_CALLS = 4;

/** `const x = make()` becomes a function that makes it once. */
function asLazyConstant(
  context: MendContext,
  facts: Facts,
  declarator: VariableDeclarator,
): TextEdit[] | undefined {
  const { id, init } = declarator;
  const declaration = context.parentOf(declarator);
  const binding =
    id.type === 'Identifier' && !id.typeAnnotation ? context.bindingOf(id) : undefined;
  if (!init || !declaration || binding?.kind !== 'const' || isParenthesized(init)) return undefined;
  const isRead = (use: Node): boolean =>
    !facts.runsAtLoad(use) &&
    !!functionAround(context, use) &&
    context.parentOf(use)?.type !== 'NewExpression';
  const isOwn =
    context.parentOf(declaration)?.type === 'Program' && binding.references.every(isRead);
  if (
    !isOwn ||
    binding.references.length === 0 ||
    contains(init, ({ type }) => type === 'AwaitExpression')
  )
    return undefined;

  const store = `${binding.name}Value`;
  const isShorthand = (use: Node): boolean =>
    (context.parentOf(use) as Partial<ObjectProperty>).shorthand === true;
  return [
    insertBefore(declaration, `let ${store}${isTypeScript(id) ? ': any' : ''};\n`),
    between(id, endOf(id), startOf(init), ` = () => (${store} ??= `),
    insertAfter(init, ')'),
    ...binding.references.map((use) =>
      insertAfter(use, isShorthand(use) ? `: ${binding.name}()` : '()'),
    ),
  ];
}

/** `{ key: value }` becomes a getter, unless something may read it while the modules load. */
function asGetter(
  context: MendContext,
  facts: Facts,
  property: ObjectProperty,
): TextEdit[] | undefined {
  const { key, value } = property;
  const name = keyOf(property);
  const mayUse = (node: Node): boolean => {
    const parent = context.parentOf(node);
    if (isMember(node) && keyOf(node) === name)
      return facts.runsAtLoad(node) || parent?.type === 'AssignmentExpression';
    if (node.type === 'ImportSpecifier') return context.textOf(node.imported) === name;
    const isTakenApart =
      node.type === 'ObjectPattern' &&
      node.properties.some((each) => each.type === 'RestElement' || keyOf(each) === name);
    const isObject = context.creatorsOf(node).includes(context.parentOf(property) ?? property);
    const isCopied =
      isObject && !!parent && /^(SpreadElement|CallExpression|NewExpression)$/.test(parent.type);
    return (isTakenApart || isCopied) && facts.runsAtLoad(node);
  };
  if (!name || isParenthesized(value) || context.nodes.some(mayUse)) return undefined;
  return [
    insertBefore(key, 'get '),
    between(key, endOf(key), startOf(value), '() { return '),
    insertAfter(value, '; }'),
  ];
}

/** Puts off code that runs as a module loads until its value is used. `mayRepeat` allows it to run at every use. */
export function defer(
  context: MendContext,
  facts: Facts,
  start: Node,
  mayRepeat: boolean,
): TextEdit[] | undefined {
  let node = start;
  for (let fn, calls = 0; (fn = functionAround(context, node)); calls++) {
    const [caller, other] = context.callersOf(fn).filter((call) => facts.runsAtLoad(call));
    if (!caller || other || calls === MAX_CALLS) return undefined;
    node = caller;
  }
  const above = [...ancestorsOf(context, node)].map(({ parent }) => parent);
  const declarator = above.find((each) => each.type === 'VariableDeclarator');
  const property =
    mayRepeat && node === start && above.find((each) => each.type === 'ObjectProperty');
  return (
    (property && asGetter(context, facts, property)) ||
    (declarator && asLazyConstant(context, facts, declarator))
  );
}
