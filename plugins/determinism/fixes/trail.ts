import type { Function as FunctionNode, Node } from '@babel/types';
import type { MendContext } from '../mend.js';
import {
  ancestorsOf,
  callsDirectly,
  functionAround,
  isCall,
  isMember,
  isNamed,
} from '../queries/nodes.js';
import { readsOf } from '../queries/uses.js';
import { isFunction } from '../syntax/children.js';

const MAX_HOLDERS = 300;
const ONLY_CONVERTS = /^(Math\.|Number|String|BigInt|parseInt|JSON\.|Date|Buffer\.|console\.)/;

/** Where a value goes, as far as variables, arguments and returns show. */
export interface Trail {
  /** What it is called on the way, the nearest first: variables, properties, functions. */
  readonly names: string[];
  /** The expressions that hold it, or something made from it. */
  readonly holders: ReadonlySet<Node>;
  /** Each node that it is part of, with the child that holds it. */
  readonly steps: { parent: Node; child: Node }[];
}

/** The name that a function is declared under, or assigned to. */
export function nameOfFunction(context: MendContext, fn: FunctionNode | undefined): string {
  const holder =
    fn && ('key' in fn || fn.type === 'FunctionDeclaration' ? fn : context.parentOf(fn));
  if (!holder) return '';
  const name =
    'key' in holder ? holder.key : 'left' in holder ? holder.left : 'id' in holder && holder.id;
  return name ? context.textOf(name) : '';
}

/** `items.push` for `state.items.push`, without the arguments of a chain. */
function nameOfCallee(context: MendContext, callee: Node): string {
  return /([\w$]+\.)?[\w$]+$/.exec(context.textOf(callee).slice(-80))?.[0] ?? '';
}

export function trailOf(context: MendContext, start: Node): Trail {
  const holders = new Set([start]);
  const trail: Trail = { names: [], holders, steps: [] };

  function climb(holder: Node): void {
    // Inside an object it has a name of its own, and the object's later uses say nothing of it.
    let isPacked = false;
    const name = (node: Node | undefined): void =>
      void (node && trail.names.push(context.textOf(node)));
    const follow = (nodes: readonly Node[] = []): void => {
      for (const node of isPacked || holders.size > MAX_HOLDERS ? [] : nodes) holders.add(node);
    };
    const keepIn = (target: Node | undefined): void => {
      name(target);
      follow(readsOf(context, target));
    };

    for (const { parent, child } of ancestorsOf(context, holder)) {
      trail.steps.push({ parent, child });
      const fn =
        parent.type === 'ReturnStatement' || isFunction(parent)
          ? functionAround(context, child)
          : undefined;
      if (fn) {
        trail.names.push(nameOfFunction(context, fn));
        const callers = context.callersOf(fn);
        return follow(
          nameOfFunction(context, fn)
            ? callers.filter((call) => callsDirectly(context, call, fn))
            : callers,
        );
      }
      if (parent.type === 'VariableDeclarator') return keepIn(parent.id);
      if (parent.type === 'AssignmentExpression' || parent.type === 'AssignmentPattern') {
        return parent.left === child ? undefined : keepIn(parent.left);
      }
      if (parent.type.endsWith('Statement')) return;
      if ('key' in parent) {
        if (parent.key !== child) name(parent.key);
        if (parent.type !== 'ObjectProperty') return;
        isPacked = true;
      } else if (isMember(parent) && parent.property === child) {
        name(parent.object);
      } else if (parent.type === 'TemplateLiteral') {
        trail.names.push(parent.quasis.map(({ value }) => value.raw).join(' '));
      } else if (
        'callee' in parent &&
        parent.callee !== child &&
        !isNamed(context, parent.callee, ONLY_CONVERTS)
      ) {
        const position = isCall(parent) ? parent.arguments.findIndex((each) => each === child) : -1;
        for (const { params } of context.functionsOf(parent.callee)) keepIn(params[position]);
        trail.names.push(nameOfCallee(context, parent.callee));
      }
    }
  }

  for (const holder of holders) climb(holder);
  return trail;
}
