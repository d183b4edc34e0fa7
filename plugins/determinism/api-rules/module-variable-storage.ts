import type { Class, Node } from '@babel/types';
import { fileAccessOf } from '../queries/files.js';
import { isInInputLoop } from '../queries/guards.js';
import { ancestorsOf, contains, functionAround, isCall, isMember } from '../queries/nodes.js';
import { isNamed, keyOf, methodOf, onCalls, receiverOf } from '../queries/nodes.js';
import { initialValueOf } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const ADDS = /^(push|unshift|set|add)$/;
const DRAINS = /^(splice|shift|pop|clear)$/;
const MEANT_FOR_A_ROUND = /cache|memo|round/i;
const MAX_DEPTH = 4;

/** A module variable that starts as a literal, and what the functions do to it. */
interface Store {
  declaration: Node;
  name: string;
  changes: { node: Node; value: Node | undefined }[];
  reads: Node[];
  isDrained: boolean;
}

function isFresh(value: Node | undefined): boolean {
  if (value?.type === 'NewExpression') return value.arguments.length === 0;
  return !value || /Literal$|^(Array|Object)Expression$/.test(value.type);
}

/** Whether a value may come from a file, a database or `ctx`, and so is set again each round. */
function isLoaded(context: RuleContext, value: Node, seen = new Set<Node>(), depth = 0): boolean {
  if (seen.has(value) || depth > MAX_DEPTH) return false;
  seen.add(value);
  return contains(value, (part) => {
    if (fileAccessOf(context, part)?.isWrite === false) return true;
    if (isNamed(context, part, /^((better-)?sqlite3?\b|ctx\.getConfig)/)) return true;
    const initial = initialValueOf(context, part);
    const sources = [
      ...(isCall(part) ? context.functionsOf(part.callee) : []),
      initial ?? [],
    ].flat();
    return sources.some((source) => isLoaded(context, source, seen, depth + 1));
  });
}

/** The declarations of `next`, for `Ids.next` or for `this.next` in a static method. */
function fieldsOf(context: RuleContext, expression: Node): Node[] {
  if (!isMember(expression)) return [];
  const name = context.textOf(expression.property);
  return context
    .creatorsOf(expression.object)
    .flatMap((creator) => (isClass(creator) ? creator.body.body : []))
    .filter((member) => 'key' in member && context.textOf(member.key) === name);
}

function isClass(node: Node): node is Class {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

class Stores {
  private readonly byDeclaration = new Map<Node, Store>();

  constructor(private readonly context: RuleContext) {}

  get all(): Store[] {
    return [...this.byDeclaration.values()];
  }

  /** The store that `state`, `state.items[0]` or an import of it is part of. */
  of(expression: Node | undefined): Store | undefined {
    if (!expression) return undefined;
    const { context } = this;
    const binding = expression.type === 'Identifier' ? context.bindingOf(expression) : undefined;
    const made = context.creatorsOf(expression).map((creator) => context.parentOf(creator));
    const declared = binding && context.parentOf(binding.identifier);
    const declaration = [declared, ...made, ...fieldsOf(context, expression)].find((node) =>
      this.isModuleVariable(node),
    );
    if (declaration) return this.storeAt(declaration);
    return isMember(expression) ? this.of(expression.object) : undefined;
  }

  private isModuleVariable(node: Node | undefined): boolean {
    if (node?.type === 'ClassProperty') return node.static && isFresh(node.value ?? undefined);
    if (node?.type !== 'VariableDeclarator' || node.id.type !== 'Identifier') return false;
    return (
      Boolean(this.context.bindingOf(node.id)?.isModuleLevel) && isFresh(node.init ?? undefined)
    );
  }

  private storeAt(declaration: Node): Store {
    const name = /[\w$]+(?=\s*(:|=|;|$))/.exec(this.context.textOf(declaration))?.[0] ?? '';
    const store = this.byDeclaration.get(declaration) ?? {
      declaration,
      name,
      changes: [],
      reads: [],
      isDrained: false,
    };
    this.byDeclaration.set(declaration, store);
    return store;
  }
}

/** A change that only makes sense if the variable outlives the round. */
function lostChangeOf(context: RuleContext, store: Store): Node | undefined {
  const { changes, reads, isDrained, name } = store;
  if (isDrained || MEANT_FOR_A_ROUND.test(name.replace(/^rounds?(Count|Number)?$/i, '')))
    return undefined;
  const isRestored = changes.some(({ node, value }) => {
    const loop = [...ancestorsOf(context, node)].find(
      ({ parent }) => parent.type === 'ForOfStatement',
    );
    const sources = [value, loop?.parent.type === 'ForOfStatement' ? loop.parent.right : undefined];
    return sources.some((source) => source && isLoaded(context, source));
  });
  if (isRestored) return undefined;
  const isReadForInputs = reads.some((read) => isInInputLoop(context, read));
  return changes.find(({ node }) => {
    if (isInInputLoop(context, node)) return isReadForInputs;
    return countsRounds(context, node) && reads.length > 0;
  })?.node;
}

/** `rounds++` at the top of the contract function. */
function countsRounds(context: RuleContext, change: Node): boolean {
  const fn = functionAround(context, change);
  const statement = context.parentOf(change);
  const counts = change.type === 'UpdateExpression' || /\+=/.test(context.textOf(change));
  const isContract = (call: Node): boolean => methodOf(call) === 'init';
  return (
    counts &&
    fn !== undefined &&
    context.callersOf(fn).some(isContract) &&
    (statement && context.parentOf(statement)) === fn.body
  );
}

export const moduleVariableStorage = defineRule({
  id: 'module-variable-storage',
  severity: 'medium',
  why: 'Each round starts a new process, so what a module variable holds is lost.',
  fix: 'Load it from a file in state at the start of the round, and save it before replying.',
  visitor(context) {
    const stores = new Stores(context);
    const runs = (node: Node): boolean =>
      functionAround(context, node) !== undefined && context.isReached(node, 'consensus');
    const change = (node: Node, target: Node | undefined, value?: Node): void => {
      if (runs(node)) stores.of(target)?.changes.push({ node, value });
    };
    const drain = (node: Node, target: Node | undefined): void => {
      const store = runs(node) ? stores.of(target) : undefined;
      if (store) store.isDrained = true;
    };

    return {
      ...onCalls((call) => {
        const [first, second] = call.arguments;
        if (ADDS.test(methodOf(call))) change(call, receiverOf(call), call.arguments.at(-1));
        else if (DRAINS.test(methodOf(call)) && !isInInputLoop(context, call))
          drain(call, receiverOf(call));
        else if (isNamed(context, call.callee, 'Object.assign')) change(call, first, second);
      }),
      UpdateExpression: (node) => change(node, node.argument),
      AssignmentExpression(node) {
        const { left, right, operator } = node;
        const isReset = isMember(left)
          ? keyOf(left) === 'length'
          : isFresh(right) && !isInInputLoop(context, node);
        const holdsApi =
          context.kindsOf(right).length > 0 && isNamed(context, right, /^(ctx(\.\w+)?|user)$/);
        if (operator === '=' && (isReset || holdsApi)) drain(node, left);
        else if (!/^(\?\?|\|\|)=$/.test(operator) || isMember(left)) change(node, left, right);
      },
      Identifier(node) {
        if (context.bindingOf(node)?.isModuleLevel && runs(node) && isRead(context, node)) {
          const parent = context.parentOf(node);
          (stores.of(node) ?? stores.of(isMember(parent) ? parent : undefined))?.reads.push(node);
        }
      },
      end() {
        for (const store of stores.all) {
          const node = lostChangeOf(context, store);
          if (!node) continue;
          context.report({
            node: store.declaration,
            why: `Each round starts a new process, so what "${store.name}" holds is lost at its end.`,
            trace: [{ node, note: 'changed here, and never loaded from state' }],
          });
        }
      },
    };
  },
});

/** False where a statement only changes the variable, or logs it. */
function isRead(context: RuleContext, identifier: Node): boolean {
  for (const { parent, child } of ancestorsOf(context, identifier)) {
    if (parent.type === 'ExpressionStatement') return false;
    if (isCall(parent) && isNamed(context, parent.callee, /^console\./)) return false;
    const isTarget =
      (isMember(parent) && parent.object === child) ||
      (isCall(parent) && parent.callee === child) ||
      (parent.type === 'AssignmentExpression' && parent.left === child) ||
      parent.type === 'UpdateExpression';
    if (!isTarget) return true;
  }
  return true;
}
