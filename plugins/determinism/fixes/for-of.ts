import type {
  Function as FunctionNode,
  Node,
  ReturnStatement,
  VariableDeclarator,
} from '@babel/types';
import type { MendContext, TextEdit } from '../mend.js';
import {
  ancestorsOf,
  contains,
  functionAround,
  isAssignedTo,
  isCallOf,
  type Call,
} from '../queries/nodes.js';
import { readsOf } from '../queries/uses.js';
import { isFunction, walk } from '../syntax/children.js';
import {
  between,
  endOf,
  insertAfter,
  insertBefore,
  isParenthesized,
  replace,
  startOf,
} from './edits.js';

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;

/** `await Promise.all(jobs)`, where it follows the declaration of `jobs` and is their only use. */
function gatheringAfter(context: MendContext, declarator: VariableDeclarator): Node | undefined {
  const declaration = context.parentOf(declarator);
  const [use, other] = readsOf(context, declarator.id) ?? [];
  const statement = use && !other ? awaitingAll(context, use) : undefined;
  if (!statement || !declaration) return undefined;
  const gap = context
    .sourceOf(context.fileOf(declarator))
    .slice(endOf(declarator), startOf(statement));
  return /^;?\s*$/.test(gap) &&
    !context
      .textOf(declaration)
      .slice(0, startOf(declarator) - startOf(declaration))
      .includes(',')
    ? statement
    : undefined;
}

/** The statement that only runs an expression, or waits for all of its promises. */
function awaitingAll(context: MendContext, node: Node): Node | undefined {
  let outer = context.parentOf(node);
  if (outer && isCallOf(context, outer, 'Promise.all')) outer = context.parentOf(outer);
  if (outer?.type === 'AwaitExpression') outer = context.parentOf(outer);
  return outer?.type === 'ExpressionStatement' ? outer : undefined;
}

/** The first and last of the statements that do nothing but run the callback. */
function statementsOf(context: MendContext, call: Call): (Node | undefined)[] {
  const parent = context.parentOf(call);
  if (parent?.type === 'VariableDeclarator')
    return [context.parentOf(parent), gatheringAfter(context, parent)];
  const statement = awaitingAll(context, call);
  return [statement, statement];
}

/** `x` of `for (const x of list)`, and what to call on the list. */
function headOf(
  context: MendContext,
  list: Node,
  { params }: FunctionNode,
): [string, string] | undefined {
  const source = context.sourceOf(context.fileOf(list));
  const [item = '_', key, extra] = params.map((each) =>
    source.slice(
      startOf(each),
      'typeAnnotation' in each && each.typeAnnotation ? startOf(each.typeAnnotation) : endOf(each),
    ),
  );
  if (extra || params.some(({ type }) => type === 'RestElement' || type === 'AssignmentPattern'))
    return undefined;
  // In `item.forEach((item) => …)` the new variable would hide the list.
  const names = new Set(`${item} ${key ?? ''}`.match(/[\w$]+/g));
  if (
    contains(
      list,
      (part) => part.type === 'Identifier' && names.has(part.name) && !!context.bindingOf(part),
    )
  )
    return undefined;
  if (key) return [`[${key}, ${item}]`, '.entries()'];
  return [item, context.kindsOf(list).includes('map') ? '.values()' : ''];
}

function continuing(context: MendContext, fn: FunctionNode): TextEdit[] | undefined {
  const returns: ReturnStatement[] = [];
  walk(fn.body, (node) => {
    if (node.type === 'ReturnStatement' && functionAround(context, node) === fn) returns.push(node);
  });
  const edits: TextEdit[] = [];
  for (const node of returns) {
    const around = [...ancestorsOf(context, node)].find(
      ({ parent }) => parent === fn || LOOP.test(parent.type),
    );
    if (around?.parent !== fn) return undefined;
    const { argument } = node;
    if (!argument) {
      edits.push(replace(node, 'continue;'));
      continue;
    }
    const keyword = argument.type === 'AwaitExpression' ? '' : 'await ';
    const isLast = fn.body.type === 'BlockStatement' && fn.body.body.at(-1) === node;
    if (isParenthesized(argument) || !/^(Await|Call)Expression$/.test(argument.type))
      return undefined;
    edits.push(between(node, startOf(node), startOf(argument), isLast ? keyword : `{ ${keyword}`));
    if (!isLast)
      edits.push(insertAfter(node, `${context.textOf(node).endsWith(';') ? '' : ';'} continue; }`));
  }
  return edits;
}

/** Turns `forEach` or `map` with a callback into a loop that waits for each element in turn. */
export function asForOf(context: MendContext, call: Call): TextEdit[] | undefined {
  const [first, statement] = statementsOf(context, call);
  const {
    callee,
    arguments: [callback, thisArgument],
  } = call;
  if (!first || !statement || !callback || thisArgument || callee.type !== 'MemberExpression')
    return undefined;
  const source = context.sourceOf(context.fileOf(call));
  const listEnd = source
    .slice(0, source.lastIndexOf('.', startOf(callee.property)))
    .trimEnd().length;
  const opening = (head: string): TextEdit =>
    between(call, startOf(first), startOf(call), `for (${head} of `);
  const semicolon = context.textOf(statement).endsWith(';') ? ';' : '';

  if (!isFunction(callback)) {
    const takesOne = context.functionsOf(callback).every(({ params }) => params.length <= 1);
    if (
      !takesOne ||
      callback.type !== 'Identifier' ||
      context.kindsOf(callee.object).includes('map')
    )
      return undefined;
    return [
      opening('const each'),
      between(call, listEnd, endOf(statement), `) await ${callback.name}(each)${semicolon}`),
    ];
  }
  const { body } = callback;
  const isOwnThis =
    callback.type !== 'ArrowFunctionExpression' &&
    /\b(this|arguments)\b/.test(context.textOf(body));
  const [pattern, view] = headOf(context, callee.object, callback) ?? [];
  const jumps = continuing(context, callback);
  if (
    !pattern ||
    !jumps ||
    isOwnThis ||
    isParenthesized(body) ||
    /\bvar\s/.test(context.textOf(body))
  )
    return undefined;
  const isAssigned = callback.params.some((each) =>
    contains(
      each,
      (part) =>
        part.type === 'Identifier' &&
        !!context
          .bindingOf(part)
          ?.references.some(
            (use) =>
              isAssignedTo(context, use) || context.parentOf(use)?.type === 'UpdateExpression',
          ),
    ),
  );
  const isBlock = body.type === 'BlockStatement';
  const isPromise =
    !isBlock && body.type !== 'AwaitExpression' && context.kindsOf(body).includes('promise');
  if (isPromise && body.type !== 'CallExpression') return undefined;
  return [
    opening(`${isAssigned ? 'let' : 'const'} ${pattern}`),
    between(call, listEnd, startOf(body), `${view}) `),
    ...(isPromise ? [insertBefore(body, 'await ')] : []),
    ...jumps,
    between(call, endOf(body), endOf(statement), isBlock ? '' : semicolon),
  ];
}
