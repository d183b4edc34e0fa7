import type { Function as FunctionNode, Node } from '@babel/types';
import { isInInputLoop } from '../queries/guards.js';
import { ancestorsOf, contains, functionAround } from '../queries/nodes.js';
import { isCall, isCallOf, onCalls } from '../queries/nodes.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';
import { isFunction } from '../syntax/children.js';

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const MAX_CHAINS = 50;

/** The calls that lead to a registration, outermost first, the registration last. */
type Chain = readonly Node[];

/** Whether the function runs it under a flag that it also sets, as in `if (!listening)`. */
function isOnceOnly(context: RuleContext, node: Node): boolean {
  const fn = functionAround(context, node);
  const flags = new Set<string>();
  const isFlag = (part: Node): boolean => flags.has(context.textOf(part));
  contains(fn ?? node, (part) => {
    if (part.type === 'AssignmentExpression') flags.add(context.textOf(part.left));
    return false;
  });
  const guards = (part: Node): boolean =>
    part.type === 'IfStatement' &&
    (part.start ?? 0) < (node.start ?? 0) &&
    contains(part.test, isFlag) &&
    contains(part.consequent, (inner) => inner === node || inner.type === 'ReturnStatement');
  const isLazy = ({ parent }: { parent: Node }): boolean =>
    parent.type === 'AssignmentExpression' && /^(\?\?|\|\|)=$/.test(parent.operator);
  return contains(fn ?? node, guards) || [...ancestorsOf(context, node)].some(isLazy);
}

/** A callback that is written into a call runs through that call alone, whatever helper takes it. */
function startersOf(context: RuleContext, fn: FunctionNode): readonly Node[] {
  const parent = context.parentOf(fn);
  return isCall(parent) ? [parent] : context.callersOf(fn);
}

function chainsTo(context: RuleContext, registration: Node): Chain[] {
  const complete: Chain[] = [];
  const open: Chain[] = [[registration]];
  for (const chain of open) {
    const [outermost = registration] = chain;
    const fn = isOnceOnly(context, outermost) ? undefined : functionAround(context, outermost);
    const callers = (fn ? startersOf(context, fn) : []).filter(
      (call) => !chain.includes(call) && context.isReached(call, 'consensus'),
    );
    if (callers.length === 0 || open.length > MAX_CHAINS) complete.push(chain);
    else open.push(...callers.map((call) => [call, ...chain]));
  }
  return complete;
}

/** As in `for (const step of steps) step.run()`, where each pass calls another function. */
function isPickedBy(context: RuleContext, loop: Node, call: Node): boolean {
  const header = 'left' in loop ? loop.left : 'init' in loop ? loop.init : undefined;
  if (!header || !isCall(call)) return false;
  return contains(call.callee, (part) => {
    const declared = part.type === 'Identifier' && context.bindingOf(part)?.identifier;
    return contains(header, (each) => each === declared);
  });
}

function isRepeated(context: RuleContext, chain: Chain): boolean {
  const repeating = chain.filter((node) => !isOnceOnly(context, node));
  if (repeating.length === chain.length && chain.some((node) => isInInputLoop(context, node))) {
    return true;
  }
  return repeating.some((node) => {
    const above = [...ancestorsOf(context, node)].map(({ parent }) => parent);
    return above
      .slice(0, above.findIndex(isFunction))
      .some(
        (loop) => LOOP.test(loop.type) && !chain.some((call) => isPickedBy(context, loop, call)),
      );
  });
}

function endsFunction(node: Node): boolean {
  const last = node.type === 'BlockStatement' ? node.body.at(-1) : node;
  return last?.type === 'ReturnStatement' || last?.type === 'ThrowStatement';
}

/** Whether two calls in one function are on branches of which only one runs. */
function areAlternatives(context: RuleContext, first: Node, second: Node): boolean {
  const aboveSecond = new Map([...ancestorsOf(context, second)].map((up) => [up.parent, up.child]));
  for (const { parent, child } of ancestorsOf(context, first)) {
    if (!aboveSecond.has(parent)) {
      if (endsFunction(parent)) return true;
      continue;
    }
    const isBranching = /^(IfStatement|ConditionalExpression|SwitchStatement)$/.test(parent.type);
    const isTest = (node: Node | undefined): boolean => 'test' in parent && parent.test === node;
    return isBranching && !isTest(child) && !isTest(aboveSecond.get(parent));
  }
  return false;
}

function canBothRun(context: RuleContext, a: Chain, b: Chain): boolean {
  const fork = a.findIndex((node, index) => node !== b[index]);
  const [first, second] = [a[fork], b[fork]].sort((x, y) => (x?.start ?? 0) - (y?.start ?? 0));
  if (!first || !second) return false;
  // One call that may run either of two functions runs only one of them.
  if (functionAround(context, first) !== functionAround(context, second)) return fork === 0;
  return !areAlternatives(context, first, second);
}

export const duplicateOnMessage = defineRule({
  id: 'duplicate-on-message',
  severity: 'high',
  why: 'ctx.unl.onMessage can be called twice in one round, and the second call throws.',
  fix: 'Call it once, at the start of the round, and hand each message on from that listener.',
  visitor(context) {
    const earlier: Chain[] = [];
    return onCalls((node) => {
      if (!isCallOf(context, node, 'ctx.unl.onMessage')) return;
      if (!context.isReached(node, 'consensus')) return;
      for (const chain of chainsTo(context, node)) {
        const other = earlier.find((each) => canBothRun(context, each, chain));
        const first = other?.find((call, index) => call !== chain[index]);
        if (first) {
          context.report({
            node,
            trace: [{ node: first, note: 'it is also called through here' }],
          });
        } else if (isRepeated(context, chain)) {
          const why = 'ctx.unl.onMessage is called in a loop, and the second call throws.';
          context.report({ node, why });
        }
        earlier.push(chain);
      }
    });
  },
});
