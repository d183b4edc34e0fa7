import type { Node } from '@babel/types';
import type { MendContext, TextEdit } from '../mend.js';

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;
export const isParenthesized = (node: Node): boolean => node.extra?.parenthesized === true;

/** Replaces a range of the file that `inFile` is in. */
export function between(inFile: Node, start: number, end: number, text: string): TextEdit {
  return { file: inFile.loc?.filename ?? '', start, end, text };
}

export const replace = (node: Node, text: string): TextEdit =>
  between(node, startOf(node), endOf(node), text);
export const insertBefore = (node: Node, text: string): TextEdit =>
  between(node, startOf(node), startOf(node), text);
export const insertAfter = (node: Node, text: string): TextEdit =>
  between(node, endOf(node), endOf(node), text);

/** The arguments of a call or of `new`. Undefined if one is spread. */
export function argumentsOf(context: MendContext, call: Node | undefined): Node[] | undefined {
  if (!call || !('callee' in call) || !('arguments' in call)) return undefined;
  if (isParenthesized(call.callee) && !/\)\s*\(.*\)$/s.test(context.textOf(call))) return undefined;
  return call.arguments.some(({ type }) => type === 'SpreadElement') ? undefined : call.arguments;
}

/** Gives a call more arguments, after those that it has. */
export function appendArguments(
  context: MendContext,
  call: Node,
  texts: readonly string[],
): TextEdit {
  const last = argumentsOf(context, call)?.at(-1);
  const list = texts.join(', ');
  if ('callee' in call && endOf(call.callee) === endOf(call)) return insertAfter(call, `(${list})`);
  if (last && !isParenthesized(last)) return insertAfter(last, `, ${list}`);
  const hasComma = !last || /,\s*\)$/.test(context.textOf(call));
  return between(call, endOf(call) - 1, endOf(call) - 1, hasComma ? list : `, ${list}`);
}

const TAKES_ANY_EXPRESSION =
  /^(VariableDeclarator|ObjectProperty|ReturnStatement|TemplateLiteral|ArrayExpression|AssignmentExpression|AssignmentPattern|ArrowFunctionExpression|ClassProperty)$/;

/** Whether an expression of low precedence can stand in the node's place as it is. */
export function standsAlone(context: MendContext, node: Node): boolean {
  const parent = context.parentOf(node);
  if (!parent || isParenthesized(node) || TAKES_ANY_EXPRESSION.test(parent.type)) return true;
  return 'callee' in parent && parent.callee !== node;
}

export const isTypeScript = (node: Node): boolean => /\.[cm]?tsx?$/i.test(node.loc?.filename ?? '');

/** Code written with single quotes, in the quotes that the node's file mostly uses. */
export function inQuotesOf(context: MendContext, node: Node, code: string): string {
  const source = context.sourceOf(context.fileOf(node));
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  return count(/([(,=:]|from) ?"/g) > count(/([(,=:]|from) ?'/g) ? code.replaceAll("'", '"') : code;
}

/** Makes a statement the first of a function. Undefined where the body cannot take one. */
export function prependStatement(
  context: MendContext,
  body: Node,
  statement: string,
): TextEdit[] | undefined {
  if (body.type !== 'BlockStatement') {
    if (isParenthesized(body)) return undefined;
    return [insertBefore(body, `{ ${statement} return `), insertAfter(body, '; }')];
  }
  const [first] = body.body;
  if (!first) return undefined;
  const above = body.directives.at(-1);
  const start = above ? endOf(above) : startOf(body) + 1;
  const gap = context.sourceOf(context.fileOf(body)).slice(start, startOf(first));
  const indent = /\n([ \t]*)$/.exec(gap)?.[1];
  return [
    between(body, start, start, indent === undefined ? ` ${statement}` : `\n${indent}${statement}`),
  ];
}
