import type { CallExpression, Node } from '@babel/types';
import { placeOf } from '../../project/project.js';
import { parentsIn } from '../../syntax/parents.js';
import { variableOf } from '../../syntax/scopes.js';
import { CLEAN, union } from '../domain/taint.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { named, taintOfArguments, type Call, type Models } from './model.js';

/** Bytes that are written: their number, or `some` where the source does not show it. */
type Written = number | 'some';

const FIXED_WIDTH = /^write(?:Big)?(?:U?[iI]nt(8|16|32|64)|(Float)|(Double))/;
const FILLS_ARGUMENT = /^(copy|read|readSync|randomFill|randomFillSync|getRandomValues)$/;

function nameOf(callee: Node): string {
  const name = 'property' in callee ? callee.property : callee;
  return name.type === 'Identifier' ? name.name : '';
}

/** A number that is spelled out, or a constant that holds one. */
function numberAt(m: Machine, node: Node | undefined): number | undefined {
  const declarator = node?.type === 'Identifier' && m.parentOf(variableOf(node)?.identifier);
  const value = declarator && declarator.type === 'VariableDeclarator' ? declarator.init : node;
  return value?.type === 'NumericLiteral' ? value.value : undefined;
}

function isInLoop(m: Machine, node: Node | undefined): boolean {
  if (!node || node.type === 'FunctionDeclaration') return false;
  return /^(For|While)/.test(node.type) || isInLoop(m, m.parentOf(node));
}

function writtenByMethod(m: Machine, call: CallExpression, declaration: Node): Written {
  const method = nameOf(call.callee);
  if (method === 'fill' && call.arguments.length === 1) return Infinity;
  // What is cut out is mostly what was written.
  if (/^(subarray|slice)$/.test(method) && call.arguments.length === 2) return Infinity;
  const [, bits, isFloat, isDouble] = FIXED_WIDTH.exec(method) ?? [];
  const width = bits ? Number(bits) / 8 : isFloat ? 4 : isDouble ? 8 : undefined;
  const repeats = isInLoop(m, call) && !isInLoop(m, declaration);
  if (width) return repeats ? Infinity : width;
  if (/^writeU?[iI]nt/.test(method)) return numberAt(m, call.arguments[2]) ?? 'some';
  // A text such as a hash fills its field, and a name seldom does.
  if (
    method === 'write' &&
    call.arguments.some((each) => 'value' in each && each.value === 'hex')
  ) {
    return Infinity;
  }
  return /^(write|set|fill)$/.test(method) ? 'some' : 0;
}

/** What one use of a buffer writes into it. */
function writtenAt(m: Machine, use: Node, declaration: Node): Written {
  const parent = m.parentOf(use);
  const outer = m.parentOf(parent);
  if (parent?.type === 'CallExpression')
    return FILLS_ARGUMENT.test(nameOf(parent.callee)) ? Infinity : 0;
  if (parent?.type !== 'MemberExpression' || parent.object !== use) return 0;
  if (outer?.type === 'AssignmentExpression' && outer.left === parent) {
    return parent.property.type === 'NumericLiteral' ? 1 : Infinity;
  }
  const isMethod = outer?.type === 'CallExpression' && outer.callee === parent;
  return isMethod ? writtenByMethod(m, outer, declaration) : 0;
}

/** The uses of the variable or property that a new buffer is put in. */
function usesOf(m: Machine, node: Node): readonly Node[] {
  const parent = m.parentOf(node);
  const holder =
    parent?.type === 'VariableDeclarator'
      ? parent.id
      : parent?.type === 'AssignmentExpression' && parent.left;
  if (!holder) return [node];
  if (holder.type === 'Identifier') return variableOf(holder)?.references ?? [];
  const { project } = m;
  return [...parentsIn(project.parse(placeOf(node).file).program).keys()].filter(
    (each) => each.type === holder.type && project.textOf(each) === project.textOf(holder),
  );
}

/** A size that is computed is taken to fit what is written. A fixed size must be shown to be filled. */
function isOverwritten(m: Machine, node: Node): boolean {
  const uses = usesOf(m, node);
  const writes = uses.map((use) => writtenAt(m, use, node)).filter(Boolean);
  const size = numberAt(m, 'arguments' in node ? node.arguments?.[0] : undefined);
  if (size === undefined) return writes.length > 0;
  return writes.reduce<number>((sum, each) => sum + (each === 'some' ? 0 : each), 0) >= size;
}

function allocateUnsafely(m: Machine, call: Call): Value {
  const { node } = call;
  const stale = isOverwritten(m, node)
    ? CLEAN
    : m.origins.hazard('stale-memory', node, 'Buffer.allocUnsafe');
  return m.instance('Buffer.alloc()', node).value.tainted(union(stale, taintOfArguments(m, call)));
}

export const BUFFER_MODELS: Models = named(
  'Buffer.allocUnsafe Buffer.allocUnsafeSlow buffer.SlowBuffer',
  allocateUnsafely,
);
