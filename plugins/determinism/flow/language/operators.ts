import type {
  AssignmentExpression,
  BinaryExpression,
  ConditionalExpression,
  LogicalExpression,
  Node,
  UnaryExpression,
  UpdateExpression,
} from '@babel/types';
import { concatenate, equalityOf, nullishnessOf, truthOf } from '../domain/constants.js';
import { active, union } from '../domain/taint.js';
import { FALSE, join, NOTHING, NUMBER, TRUE, UNDEFINED, unknown } from '../domain/value.js';
import type { Meaning, Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { asPrimitive, membershipOf } from './contents.js';
import { evaluate, keyOf } from './expressions.js';
import type { Frame } from './frame.js';
import { assign } from './patterns.js';
import { getKeyed, setKeyed } from './properties.js';
import { mayPrune } from './statements.js';

/** A number computed from the size of the UNL is a quorum. */
export function derivedMeaning(operands: readonly Value[]): Meaning | undefined {
  const isOfUnl = ({ meaning }: Value): boolean =>
    meaning === 'everyone' || meaning === 'others' || meaning === 'quorum';
  return operands.some(isOfUnl) ? 'quorum' : undefined;
}

function answer(truth: boolean | undefined, a: Value, b: Value = a): Value {
  if (truth === undefined) return unknown(union(a.taint, b.taint));
  const meaning = a.meaning === 'mode' || b.meaning === 'mode' ? 'mode' : undefined;
  return (truth ? TRUE : FALSE).tainted(union(a.taint, b.taint)).withMeaning(meaning);
}

export function power(m: Machine, base: Value, exponent: Value, node: Node): Value {
  const taint = union(base.taint, exponent.taint);
  // The powers that contracts spell out, such as 10 ** 6, are whole and the same in every engine.
  const isSpelled = base.meaning === 'literal' && exponent.meaning === 'literal';
  return unknown(isSpelled ? taint : union(taint, m.origins.hazard('power', node, 'A power')));
}

export function truthiness(value: Value): Value {
  return answer(truthOf(value), value);
}

function isFixedNumber(node: Node): boolean {
  return (
    node.type === 'NumericLiteral' || (node.type === 'Identifier' && /^[A-Z_\d]+$/.test(node.name))
  );
}

/** `value > best` picks the greatest, and `value > 0` only filters. */
function hasFixedSide(node: Node): boolean {
  return (
    node.type === 'BinaryExpression' && (isFixedNumber(node.left) || isFixedNumber(node.right))
  );
}

function combine(m: Machine, operator: string, left: Value, right: Value, node: Node): Value {
  switch (operator) {
    case '===':
    case '==':
    case '!==':
    case '!=': {
      const isEqual = equalityOf(left, right, operator.length === 2);
      const truth = isEqual === undefined ? undefined : isEqual === operator.startsWith('=');
      m.npl.compare(left, right, true);
      return answer(truth, left, right);
    }
    case '<':
    case '<=':
    case '>':
    case '>=':
      m.npl.compare(left, right, false, hasFixedSide(node));
      return answer(undefined, asPrimitive(m, left), asPrimitive(m, right));
    case 'in':
      return unknown(union(left.taint, membershipOf(m, right)));
    case 'instanceof':
      return unknown(left.taint);
    case '**':
      return power(m, left, right, node);
  }
  const a = asPrimitive(m, left, operator === '+' ? node : undefined);
  const b = asPrimitive(m, right, operator === '+' ? node : undefined);
  if (operator === '+' && (a.mayBeString || b.mayBeString)) return concatenate(a, b);
  const isCountdown =
    operator === '-' &&
    (a.meaning === 'remaining' ||
      (a.meaning === 'everyone' && m.npl.isHandling && node.type !== 'BinaryExpression'));
  const isOneLess =
    operator === '-' &&
    a.meaning === 'everyone' &&
    'right' in node &&
    'value' in node.right &&
    node.right.value === 1;
  const meaning = isCountdown ? 'remaining' : isOneLess ? 'others' : derivedMeaning([a, b]);
  return unknown(union(a.taint, b.taint)).withMeaning(meaning);
}

export function evaluateBinary(m: Machine, node: BinaryExpression, frame: Frame): Value {
  const left = evaluate(m, node.left, frame);
  return combine(m, node.operator, left, evaluate(m, node.right, frame), node);
}

/** `left && right`, `left || right` or `left ?? right`, where the right side may not run. */
function shortCircuit(
  m: Machine,
  node: LogicalExpression | AssignmentExpression,
  frame: Frame,
  runRight: () => Value,
): Value {
  const left = evaluate(m, node.left, frame);
  const operator = node.operator.slice(0, 2);
  const known = operator === '??' ? nullishnessOf(left) : truthOf(left);
  if (known !== undefined && mayPrune(m, left)) {
    if (known === (operator !== '||')) return runRight();
    m.leftovers.skip(node.right, frame);
    return left;
  }
  let right = NOTHING;
  const arm = (): boolean => ((right = runRight()), true);
  m.store.choose({ condition: left.taint, test: node.left }, [arm], true);

  if (operator === '&&') {
    const kept = left.isUnknown
      ? FALSE
      : left.withThings([]).withConstants(left.constants.filter((item) => !item));
    return join(kept.withTaint(active(left.taint)), right);
  }
  // `refused || !ctx.readonly` is true in this kind of round, whatever the left side is.
  if (operator === '||' && right.meaning === 'mode' && truthOf(right))
    return right.tainted(left.taint);
  const constants = left.constants.filter((item) => (operator === '||' ? item : item != null));
  return join(
    constants.length === left.constants.length ? left : left.withConstants(constants),
    right,
  );
}

export function evaluateLogical(m: Machine, node: LogicalExpression, frame: Frame): Value {
  return shortCircuit(m, node, frame, () => evaluate(m, node.right, frame));
}

export function evaluateConditional(m: Machine, node: ConditionalExpression, frame: Frame): Value {
  const { test, consequent, alternate } = node;
  const condition = evaluate(m, test, frame);
  const truth = mayPrune(m, condition) ? truthOf(condition) : undefined;
  if (truth !== undefined) {
    // `ctx.readonly ? Date.now() : ctx.timestamp` is the right way, and not worth a remark.
    if (condition.meaning !== 'mode' || m.catalogue.isStrict)
      m.leftovers.skip(truth ? alternate : consequent, frame);
    return evaluate(m, truth ? consequent : alternate, frame);
  }
  let result = NOTHING;
  const arms = [consequent, alternate].map((side) => () => {
    result = join(result, evaluate(m, side, frame));
    return true;
  });
  m.store.choose({ condition: condition.taint, test }, arms);
  return result.tainted(active(condition.taint));
}

export function evaluateUnary(m: Machine, node: UnaryExpression, frame: Frame): Value {
  const { operator, argument } = node;
  if (operator === 'delete' && 'property' in argument && 'object' in argument) {
    const object = evaluate(m, argument.object, frame);
    setKeyed(m, object, keyOf(m, argument.property, argument.computed, frame), UNDEFINED, node);
    return unknown(object.taint);
  }
  const value = evaluate(m, argument, frame);
  if (operator === 'void') return UNDEFINED;
  if (operator === 'typeof') return unknown(value.things.length > 0 ? value.taint : []);
  if (operator !== '!') return unknown(asPrimitive(m, value).taint);
  const truth = truthOf(value);
  if (value.meaning === 'remaining') m.npl.hearEveryone();
  return answer(truth === undefined ? undefined : !truth, value);
}

/** Reads a target, and stores what `compute` makes of it. The target's parts run once. */
function modify(
  m: Machine,
  target: Node,
  cause: Node,
  frame: Frame,
  compute: (old: Value) => Value,
): Value {
  if (target.type !== 'MemberExpression') {
    const value = compute(evaluate(m, target, frame));
    assign(m, target, value, frame, cause);
    return value;
  }
  const object = evaluate(m, target.object, frame);
  const key = keyOf(m, target.property, target.computed, frame);
  const value = compute(m.saw(target, getKeyed(m, object, key, target)));
  setKeyed(m, object, key, value, cause);
  return value;
}

export function evaluateAssignment(m: Machine, node: AssignmentExpression, frame: Frame): Value {
  const { operator, left, right } = node;
  const assignRight = (): Value => {
    const value = evaluate(m, right, frame);
    assign(m, left, value, frame, node);
    return value;
  };
  if (operator === '=') return assignRight();
  if (/^(&&|\|\||\?\?)/.test(operator)) return shortCircuit(m, node, frame, assignRight);
  return modify(m, left, node, frame, (old) =>
    combine(m, operator.slice(0, -1), old, evaluate(m, right, frame), node),
  );
}

export function evaluateUpdate(m: Machine, node: UpdateExpression, frame: Frame): Value {
  const value = modify(m, node.argument, node, frame, (old) =>
    combine(m, node.operator.slice(1), unknown(old.taint).withMeaning(old.meaning), NUMBER, node),
  );
  const isTally = 'computed' in node.argument && node.argument.computed;
  const countsMessages = m.npl.isHandling && node.operator === '++' && !isTally;
  return countsMessages ? value.withMeaning('progress') : value;
}
