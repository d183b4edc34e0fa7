import type { Function as FunctionNode, Node } from '@babel/types';
import { variableOf } from '../../syntax/scopes.js';
import { CLEAN, withStep, type Taint } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import type { Value } from '../domain/value.js';
import { plainKey } from '../language/expressions.js';
import type { Machine } from '../machine.js';

const TELLS_APART = /sender|from|node|peer|key|name|index|^(id|by|who|0)$|Id$/i;

/** The properties that a comparison reads of an element. Undefined if it uses the element whole. */
function comparedBy(m: Machine, { params: [first] }: FunctionNode): string[] | undefined {
  const keys: (string | undefined)[] = [];
  if (first?.type === 'ArrayPattern') {
    keys.push(...first.elements.flatMap((element, index) => (element ? String(index) : [])));
  } else if (first?.type === 'ObjectPattern') {
    keys.push(
      ...first.properties.map((each) =>
        'key' in each ? plainKey(each.key, each.computed) : undefined,
      ),
    );
  } else if (first?.type === 'Identifier') {
    for (const use of variableOf(first)?.references ?? []) {
      const member = m.parentOf(use);
      const outer = m.parentOf(member);
      const isCalled = outer?.type === 'CallExpression' && outer.callee === member;
      const isRead = member?.type === 'MemberExpression' && !isCalled;
      keys.push(isRead ? plainKey(member.property, member.computed) : undefined);
    }
  }
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

const isSender = ({ meaning, things }: Value): boolean =>
  meaning === 'sender' || things.some(({ name }) => name === 'node' || name === 'node.publicKey');

function propertiesOf({ items, fields }: Thing): [string, Value][] {
  return items
    ? items.map((item, index) => [String(index), item])
    : [...(fields ?? [])].map(([key, { value }]) => [key, value]);
}

function mayTie(element: Thing, compared: ReadonlySet<string>): boolean {
  const properties = propertiesOf(element);
  const senders = properties.filter(([, value]) => isSender(value));
  if (senders.length > 0) return !senders.some(([key]) => compared.has(key));
  if ([...compared].some((key) => TELLS_APART.test(key))) return false;
  return element.isOpen || properties.some(([key]) => !compared.has(key));
}

/**
 * Elements that compare equal keep the order that they had. They agree in what was compared, so
 * only their other properties depend on that order. Gives what is left of it for plain values.
 */
export function noteTies(
  m: Machine,
  elements: Value,
  compare: Value,
  order: Taint,
  node: Node,
): Taint {
  const fn = compare.things[0]?.closure?.node;
  const keys = order.length > 0 && fn ? comparedBy(m, fn) : undefined;
  if (!keys) return CLEAN;
  const taint = withStep(order, node, 'decides the order of entries that tie in this sort');
  if (elements.things.length === 0 || keys.join() === 'length') return taint;
  const compared = new Set(keys);
  for (const element of elements.things) {
    if (mayTie(element, compared)) element.ties = { compared, taint };
  }
  return CLEAN;
}
