import type { BinaryOperation, Expression } from 'solidity-ast';
import { descendants, nameOfType, type AnyNode } from '../syntax.js';
import type { Machine } from './machine.js';
import { soundsLikeDuration } from './names.js';
import { both, derivedFrom, isCaller, negated, NO_FACTS, TRUE, ZERO } from './values.js';
import type { BlockValue, Facts, Value } from './values.js';

export const isUnpredictable = ({ isClock, isHashed }: BlockValue): boolean => isHashed || !isClock;

const isFixed = ({ is }: Value): boolean => is === 'constant' || is === 'zero';
const isFalse = (value: Value): boolean => value.is === 'zero';

/** What `subject == other` shows, if the subject is the caller or one of the inputs. */
function factsOfMatch(machine: Machine, node: AnyNode, subject: Value, other: Value): Facts {
  const [input = '', ...more] = subject.inputs;
  const isInput = more.length + subject.variables.length === 0;
  if (isCaller(other) && !isCaller(subject))
    return { guards: [], vetted: subject.inputs, callers: isInput ? subject.inputs : [] };
  const isTrusted = other.inputs.length === 0 && !isFalse(other);
  if (!isTrusted) return NO_FACTS;
  // A hash of the caller, or a parameter that was matched against the caller.
  const standsForCaller =
    isInput &&
    !isFixed(other) &&
    (input === 'msg.sender' || machine.path.facts.callers?.includes(input));
  if (isCaller(subject) || standsForCaller)
    return machine.guard('identity', node, other.variables, [subject]);
  return subject.variables.length === 0 ? { guards: [], vetted: subject.inputs } : NO_FACTS;
}

export function equality(machine: Machine, node: AnyNode, left: Value, right: Value): Value {
  const sides = [left, right];
  if (sides.every(isFalse)) return TRUE;
  if (sides.some(isFalse) && sides.some(({ is }) => is === 'sender')) return ZERO;
  const result = derivedFrom(left, right);
  const [fixed, other] = isFixed(right) ? [right, left] : [left, right];
  if (isFalse(fixed)) return negated(other);
  const matches = both(
    factsOfMatch(machine, node, left, right),
    factsOfMatch(machine, node, right, left),
  );
  // As in `roles[msg.sender] == Role.Admin`, or `admins[msg.sender] == true`.
  const whenTrue =
    isFixed(fixed) && other.whenTrue !== 'never' ? both(matches, other.whenTrue) : matches;
  return {
    ...result,
    whenTrue,
    whenFalse: fixed.whenFalse === 'never' ? other.whenFalse : NO_FACTS,
  };
}

/** As in `level[msg.sender] > 0`. */
function exceeds(larger: Value, smaller: Value): Value {
  const result = derivedFrom(larger, smaller);
  if (isFixed(smaller) && larger.slot) return { ...result, whenTrue: larger.whenTrue };
  return isFixed(larger) && smaller.slot ? { ...result, whenFalse: smaller.whenTrue } : result;
}

function isDuration(node: Expression): boolean {
  return descendants<AnyNode & { name?: string; value?: unknown; subdenomination?: string }>(
    node,
  ).some(
    ({ name, value, subdenomination }) =>
      soundsLikeDuration(subdenomination ?? name ?? '') ||
      /^(60|3_?600|86_?400|604_?800)$/.test(String(value)),
  );
}

/** A remainder picks by chance, unless it only finds the time of day or the like. */
export function takeRemainder(
  machine: Machine,
  node: AnyNode,
  dividend: Value,
  divisor: Expression,
): void {
  const cutsToWidth = divisor.nodeType === 'BinaryOperation' && divisor.operator === '**';
  machine.draw(
    dividend,
    node,
    (source) => isUnpredictable(source) || !(source.isStored || cutsToWidth || isDuration(divisor)),
  );
}

export function applyOperator(
  machine: Machine,
  node: BinaryOperation,
  left: Value,
  right: Value,
): Value {
  const { operator } = node;
  if (/^([=!<>]=|[<>])$/.test(operator) && !isFalse(left) && !isFalse(right)) {
    const numbers = [left, right].filter(({ type }) => nameOfType(type).startsWith('uint'));
    machine.draw(derivedFrom(...numbers), node, ({ isHashed }) => isHashed);
  }
  if (operator === '==') return equality(machine, node, left, right);
  if (operator === '!=') return negated(equality(machine, node, left, right));
  if (operator === '>' || operator === '>=') return exceeds(left, right);
  if (operator === '<' || operator === '<=') return exceeds(right, left);
  if (operator === '%' || (operator === '&' && isFixed(right)))
    takeRemainder(machine, node, left, node.rightExpression);

  const result = { ...derivedFrom(left, right), type: left.type ?? right.type };
  if (isFixed(left) && isFixed(right)) return { ...result, is: 'constant' };
  if (operator === '&') return { ...result, slot: left.slot, whenTrue: left.whenTrue };
  // The time since some moment, or a count of hours, is no longer the block's own value.
  const isDifference = operator === '-';
  return isDifference || (operator === '/' && isDuration(node.rightExpression))
    ? { ...result, isDifference, blockValues: result.blockValues.filter(isUnpredictable) }
    : result;
}
