import type { Class, Function as FunctionNode, Identifier, Node } from '@babel/types';
import type { Facts } from '../flow/facts.js';
import type { Access, MendContext, TextEdit } from '../mend.js';
import { isContractFunction } from '../queries/contract.js';
import { ancestorsOf, canRun, contains } from '../queries/nodes.js';
import { isFunction, walk } from '../syntax/children.js';
import { defer } from './deferring.js';
import {
  appendArguments,
  argumentsOf,
  between,
  endOf,
  insertAfter,
  isTypeScript,
} from './edits.js';
import { prependStatement, startOf } from './edits.js';

export const SHARED_CONTEXT = 'hotPocketCtx';
const DEFERRED =
  'This ran as its module loaded, before there is a ctx, and will run when its value is first used.';
// Past this, one shared variable is easier to read than a parameter in every function.
const MAX_PASSING_EDITS = 24;

/** The names that a function's parameters, or a block's statements, declare. */
function declaredIn(context: MendContext, scope: Node): Identifier[] {
  const statements = scope.type === 'BlockStatement' || scope.type === 'Program' ? scope.body : [];
  const header = 'left' in scope ? scope.left : 'init' in scope ? scope.init : undefined;
  const variables = [...statements, header].flatMap((each) =>
    each?.type === 'VariableDeclaration' ? each.declarations.map(({ id }) => id) : [],
  );
  const found: Identifier[] = [];
  for (const pattern of [...(isFunction(scope) ? scope.params : []), ...variables]) {
    walk(pattern, (node) => {
      if (node.type === 'Identifier' && context.bindingOf(node)?.identifier === node)
        found.push(node);
    });
  }
  return found;
}

/** False where an interface or an annotation may type the calls, and would refuse one more argument. */
function givesOwnType(context: MendContext, fn: FunctionNode): boolean {
  const holder = context.parentOf(fn);
  if (holder?.type === 'ClassBody') {
    const owner = context.parentOf(holder) as Class;
    return !owner.superClass && !owner.implements?.length;
  }
  const isNamed =
    fn.type === 'FunctionDeclaration' ||
    (holder?.type === 'VariableDeclarator' && !(holder.id as Identifier).typeAnnotation);
  const callsByName = (call: Node): boolean => {
    const callee = 'callee' in call ? call.callee : call;
    const name = callee.type === 'MemberExpression' ? callee.object : callee;
    const kind = name.type === 'Identifier' ? context.bindingOf(name)?.kind : undefined;
    return kind === 'import' || (name === callee && (kind === 'function' || kind === 'const'));
  };
  return isNamed && context.callersOf(fn).every(callsByName);
}

/** Finds `ctx` where it is in scope, else passes it down, else shares it for the round. */
export class ContextAccess {
  /** The functions that the present attempt has given a parameter, with its name. */
  private passing = new Map<FunctionNode, string>();

  constructor(
    private readonly context: MendContext,
    private readonly facts: Facts,
  ) {}

  at(node: Node, { mayRepeat = false } = {}): Access | undefined {
    this.passing = new Map();
    if (this.facts.runsAtLoad(node)) {
      const edits = defer(this.context, this.facts, node, mayRepeat);
      const shared = edits && this.share(node);
      return shared && { code: shared.code, edits: [...edits, ...shared.edits], caveat: DEFERRED };
    }
    const passed = this.reach(node);
    return passed && passed.edits.length <= MAX_PASSING_EDITS ? passed : this.share(node);
  }

  private reach(node: Node): Access | undefined {
    const code = this.inScope(node);
    if (code !== undefined) return { code, edits: [] };
    const given = [...this.passing].findLast(
      ([fn]) =>
        fn.loc?.filename === node.loc?.filename &&
        startOf(fn.body) <= startOf(node) &&
        endOf(node) <= endOf(fn.body),
    );
    if (given) return { code: given[1], edits: [] };
    for (const { parent, child } of ancestorsOf(this.context, node)) {
      if (!isFunction(parent) || child !== parent.body) continue;
      const before = new Map(this.passing);
      const access = this.giveTo(parent);
      if (access) return access;
      this.passing = before;
    }
    return undefined;
  }

  private inScope(node: Node): string | undefined {
    const { context, facts } = this;
    const hidden = new Set<string>();
    let isThisHidden = false;
    let held: string | undefined;
    for (const { parent } of ancestorsOf(context, node)) {
      for (const identifier of declaredIn(context, parent)) {
        const { name } = identifier;
        const isSet = endOf(identifier) <= startOf(node) && !hidden.has(name);
        const kind = context.bindingOf(identifier)?.kind;
        const path =
          isSet && kind !== 'let' && kind !== 'var' ? facts.pathToContext(identifier) : undefined;
        if (path === '') return name;
        if (path && kind === 'parameter' && !path.includes('#')) held ??= name + path;
        hidden.add(name);
      }
      if (isThisHidden || !isFunction(parent) || parent.type === 'ArrowFunctionExpression')
        continue;
      isThisHidden = true;
      const path =
        'kind' in parent && parent.kind !== 'constructor' && facts.pathToContextInThis(parent);
      // A private name belongs to the class that spells it.
      const isOwn =
        path &&
        (!path.includes('#') || context.textOf(context.parentOf(parent) ?? parent).includes(path));
      if (isOwn) held ??= `this${path}`;
    }
    return held;
  }

  private giveTo(fn: FunctionNode): Access | undefined {
    const isTaken = contains(fn, (part) => part.type === 'Identifier' && part.name === 'ctx');
    const code = isTaken ? 'ledgerCtx' : 'ctx';
    this.passing.set(fn, code);
    const edits = isContractFunction(this.context, fn)
      ? this.nameContext(fn, code)
      : this.passTo(fn, code);
    return edits && { code, edits };
  }

  /** The contract function is given `ctx`, though it may ignore it or take it apart. */
  private nameContext(fn: FunctionNode, name: string): TextEdit[] | undefined {
    const [first] = fn.params;
    if (!first) return this.addParameter(fn, name);
    if (first.type !== 'ObjectPattern') return undefined;
    const end = first.typeAnnotation ? startOf(first.typeAnnotation) : endOf(first);
    const pattern = this.context.sourceOf(this.context.fileOf(fn)).slice(startOf(first), end);
    const unpacking = prependStatement(this.context, fn.body, `const ${pattern} = ${name};`);
    return unpacking && [between(fn, startOf(first), end, name), ...unpacking];
  }

  private passTo(fn: FunctionNode, name: string): TextEdit[] | undefined {
    const { context } = this;
    if (isTypeScript(fn) && !givesOwnType(context, fn)) return undefined;
    const position = fn.params.length;
    const callers = context.callersOf(fn);
    const edits = callers.some((call) => canRun(context, call)) && this.addParameter(fn, name);
    if (!edits) return undefined;
    for (const call of callers) {
      const args = this.argumentsFor(fn, call);
      const access = args && !this.facts.runsAtLoad(call) ? this.reach(call) : undefined;
      if (!args || !access) {
        if (canRun(context, call)) return undefined;
        continue;
      }
      // An editor fixes one file at a time, so the call may have been changed already.
      if (args.length > position) continue;
      const gaps = Array<string>(position - args.length).fill('undefined');
      edits.push(...access.edits, appendArguments(context, call, [...gaps, access.code]));
    }
    return edits;
  }

  /** The arguments of a call, if one more for `fn` would mean nothing to any function that it runs. */
  private argumentsFor(fn: FunctionNode, call: Node): Node[] | undefined {
    const { context } = this;
    const position = fn.params.length;
    const callees = 'callee' in call ? context.functionsOf(call.callee) : [];
    const hasRoom = (callee: FunctionNode): boolean =>
      callee.params.length <= position &&
      callee.params.every(
        (each) => each.type !== 'RestElement' && !('name' in each && each.name === 'this'),
      ) &&
      !/\barguments\b/.test(context.textOf(callee));
    const args =
      callees.includes(fn) && callees.every(hasRoom) ? argumentsOf(context, call) : undefined;
    const extra = args?.slice(position) ?? [];
    const fits =
      extra.length === 0 || (extra.length === 1 && this.facts.pathToContext(extra[0]) === '');
    return fits ? args : undefined;
  }

  private addParameter(fn: FunctionNode, name: string): TextEdit[] | undefined {
    const parameter = isTypeScript(fn) ? `${name}?: any` : name;
    const source = this.context.sourceOf(this.context.fileOf(fn));
    const last = fn.params.at(-1);
    if (last && /^\s*=>/.test(source.slice(endOf(last), startOf(fn.body)))) {
      return [
        between(fn, startOf(last), endOf(last), `(${this.context.textOf(last)}, ${parameter})`),
      ];
    }
    if (last) return [insertAfter(last, `, ${parameter}`)];
    const head = /\((?=\s*\))/.exec(source.slice(startOf(fn), startOf(fn.body)));
    const start = startOf(fn) + (head?.index ?? 0) + 1;
    return head ? [between(fn, start, start, parameter)] : undefined;
  }

  /** Each round has a process of its own, so a global holds the `ctx` of this round alone. */
  private share(node: Node): Access | undefined {
    const { context } = this;
    const [contract, other] = context.nodes.filter(
      (each): each is FunctionNode => isFunction(each) && isContractFunction(context, each),
    );
    if (!contract || other) return undefined;
    const code = `${isTypeScript(node) ? '(globalThis as any)' : 'globalThis'}.${SHARED_CONTEXT}`;
    if (new RegExp(`\\b${SHARED_CONTEXT}( =|:) `).test(context.textOf(contract)))
      return { code, edits: [] };

    const [first] = contract.params;
    const name = first?.type === 'Identifier' ? first.name : 'ledgerCtx';
    const naming = first?.type === 'Identifier' ? [] : this.nameContext(contract, name);
    const statement = isTypeScript(contract)
      ? `Object.assign(globalThis, { ${SHARED_CONTEXT}: ${name} });`
      : `globalThis.${SHARED_CONTEXT} = ${name};`;
    const sharing = prependStatement(context, contract.body, statement);
    return naming && sharing && { code, edits: [...naming, ...sharing] };
  }
}
