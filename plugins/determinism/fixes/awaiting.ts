import type { Function as FunctionNode, Node } from '@babel/types';
import type { Mend, MendContext, Site, TextEdit } from '../mend.js';
import { isContractFunction } from '../queries/contract.js';
import {
  callsDirectly,
  canRun,
  functionAround,
  isCall,
  isCallOf,
  isMember,
  methodOf,
  type Call,
} from '../queries/nodes.js';
import { isFunction } from '../syntax/children.js';
import { between, endOf, insertAfter, insertBefore, isParenthesized, startOf } from './edits.js';
import { asForOf } from './for-of.js';

const isIteration = (node: Node | undefined): node is Call =>
  /^(forEach|map)$/.test(methodOf(node));

/** Undefined for a function that cannot be async, as a constructor or a getter. */
export function makeAsync(fn: FunctionNode): TextEdit[] | undefined {
  if (fn.async) return [];
  if (fn.generator || ('kind' in fn && (fn.kind !== 'method' || fn.computed))) return undefined;
  const type =
    fn.returnType?.type === 'TSTypeAnnotation' ? fn.returnType.typeAnnotation : undefined;
  const isPromised =
    type?.type === 'TSTypeReference' && 'name' in type.typeName && type.typeName.name === 'Promise';
  return [
    insertBefore('key' in fn ? fn.key : fn, 'async '),
    ...(type && !isPromised ? [insertBefore(type, 'Promise<'), insertAfter(type, '>')] : []),
  ];
}

/** Makes the round wait for a promise: at the promise, and in every function on the way to it. */
class Waiting {
  readonly edits: TextEdit[] = [];
  private readonly seen = new Set<Node>();

  constructor(private readonly context: MendContext) {}

  /** A promise that is let go, handed to `Promise.all`, or made for each element of a list. */
  forPromise(start: Node): boolean {
    if (isIteration(start)) return this.forEach(start);
    if (start.type === 'LogicalExpression') return this.forPromise(start.right);
    if (start.type === 'ConditionalExpression') {
      const promises = [start.consequent, start.alternate].filter((side) =>
        this.context.kindsOf(side).includes('promise'),
      );
      return promises.every((side) => this.forPromise(side));
    }
    const node = this.endOfChain(start);
    const parent = this.context.parentOf(node);
    if (!parent || !this.context.kindsOf(node).includes('promise')) return false;
    if (parent.type === 'ReturnStatement' || isFunction(parent)) {
      const fn = functionAround(this.context, node);
      const callers = fn ? this.context.callersOf(fn) : [];
      return callers.length > 0 && callers.every((call) => this.forPromise(call));
    }
    const isLetGo = this.isDropped(node) || methodOf(parent) === 'push';
    return isLetGo && this.forValue(node);
  }

  /** Awaits an expression, whatever is done with it. */
  forValue(node: Node): boolean {
    const parent = this.context.parentOf(node);
    if (this.seen.has(node) || parent?.type === 'AwaitExpression') return true;
    this.seen.add(node);
    if (parent?.type === 'UnaryExpression' && parent.operator === 'void') {
      this.edits.push(between(node, startOf(parent), startOf(parent) + 'void'.length, 'await'));
    } else if (
      (isMember(parent) && parent.object === node) ||
      (isCall(parent) && parent.callee === node)
    ) {
      this.edits.push(insertBefore(node, '(await '), between(node, endOf(node), endOf(node), ')'));
    } else if (!(parent && isFunction(parent) && isIteration(this.context.parentOf(parent)))) {
      this.edits.push(insertBefore(node, 'await '));
    } else if (!this.context.kindsOf(node).includes('promise')) {
      // The loop that replaces the callback awaits only what is a promise already.
      this.edits.push(insertBefore(node, 'await '));
    }
    return this.inFunctionOf(node);
  }

  private forEach(call: Call): boolean {
    if (this.seen.has(call)) return true;
    this.seen.add(call);
    const edits = asForOf(this.context, call);
    this.edits.push(...(edits ?? []));
    return !!edits && this.inFunctionOf(call);
  }

  /** The function around the node now waits, so its callers must wait for it. */
  private inFunctionOf(node: Node): boolean {
    const { context } = this;
    const fn = functionAround(context, node);
    if (!fn || this.seen.has(fn)) return !!fn;
    this.seen.add(fn);
    const taker = context.parentOf(fn);
    if (isIteration(taker) && (!fn.async || methodOf(taker) === 'forEach'))
      return this.forEach(taker);

    const edits = makeAsync(fn);
    this.edits.push(...(edits ?? []));
    if (!edits || isContractFunction(context, fn)) return !!edits;
    const wasPromised = (call: Node): boolean =>
      fn.async || context.kindsOf(call).includes('promise');
    return context
      .callersOf(fn)
      .filter((call) => canRun(context, call))
      .every((call) => {
        if (methodOf(call) === 'forEach' && isIteration(call)) return this.forEach(call);
        if (methodOf(call) === 'then' && !callsDirectly(context, call, fn))
          return this.unlessKept(call);
        if (!callsDirectly(context, call, fn)) return fn.async;
        return wasPromised(call) ? this.unlessKept(call) : this.forValue(call);
      });
  }

  private unlessKept(call: Node): boolean {
    const node = this.endOfChain(call);
    return !this.isDropped(node) || this.forValue(node);
  }

  private endOfChain(node: Node): Node {
    const member = this.context.parentOf(node);
    const call = member && this.context.parentOf(member);
    const isChained = isMember(member) && call && /^(then|catch|finally)$/.test(methodOf(call));
    return isChained ? this.endOfChain(call) : node;
  }

  private isDropped(node: Node): boolean {
    const parent = this.context.parentOf(node);
    if (parent?.type === 'UnaryExpression') return parent.operator === 'void';
    const isBranch =
      (parent?.type === 'LogicalExpression' && parent.right === node) ||
      (parent?.type === 'ConditionalExpression' && parent.test !== node);
    return isBranch ? this.isDropped(parent) : parent?.type === 'ExpressionStatement';
  }
}

/** `fs.appendFile(path, text, () => {})` has nothing to wait with. */
function writeAtOnce(context: MendContext, call: Node): Mend {
  if (!isCallOf(context, call, /^fs\.(append|write)File$/) || !isMember(call.callee))
    return undefined;
  const [last, callback] = call.arguments.slice(-2);
  const isEmpty =
    callback && isFunction(callback) && /^\{\s*\}$/.test(context.textOf(callback.body));
  if (!last || !isEmpty || isParenthesized(last)) return undefined;
  const edits = [insertAfter(call.callee, 'Sync'), between(call, endOf(last), endOf(callback), '')];
  return { title: 'Write the file at once', edits };
}

export function awaitInTurn({ node }: Site, context: MendContext): Mend {
  const atOnce = node && writeAtOnce(context, node);
  if (atOnce) return atOnce;
  const waiting = new Waiting(context);
  return node && waiting.forPromise(node)
    ? { title: 'Await each step in turn', edits: waiting.edits }
    : undefined;
}

export function awaitValue({ node }: Site, context: MendContext): Mend {
  const waiting = new Waiting(context);
  return node && waiting.forValue(node) ? { title: 'Await it', edits: waiting.edits } : undefined;
}
