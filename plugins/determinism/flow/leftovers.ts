import type { Function as FunctionNode, Node } from '@babel/types';
import { placeOf } from '../project/project.js';
import { variableOf } from '../syntax/scopes.js';
import { Fate } from './domain/taint.js';
import type { Thing } from './domain/thing.js';
import { joinAll, NOTHING, type Value } from './domain/value.js';
import { callValue } from './language/calls.js';
import { contentsOf } from './language/contents.js';
import { evaluate } from './language/expressions.js';
import type { Frame } from './language/frame.js';
import { isolated } from './language/jumps.js';
import { execute } from './language/statements.js';
import type { Machine } from './machine.js';
import { callOf } from './models/model.js';
import { guessArguments } from './models/unknown.js';
import { awaited } from './timing/promises.js';

const STATEMENT = /(Statement|Declaration)$/;

function isReferenced(node: FunctionNode): boolean {
  return node.type === 'FunctionDeclaration' && !!node.id && !!variableOf(node.id)?.references[0];
}

/** The name that a function is declared under, or assigned to. */
function nameOf(m: Machine, node: FunctionNode): string {
  const holder = 'key' in node || node.type === 'FunctionDeclaration' ? node : m.parentOf(node);
  const target =
    holder &&
    ('key' in holder ? holder.key : 'left' in holder ? holder.left : 'id' in holder && holder.id);
  return (target && /[\w$]+$/.exec(m.project.textOf(target))?.[0]) || '';
}

/** The code that the run from the entry did not reach. */
export class Leftovers {
  /** True once functions were run on behalf of callers that the source does not show. */
  hasRoots = false;
  private readonly functions = new Map<FunctionNode, Thing>();
  private readonly skipped = new Map<Node, Frame>();
  private readonly fields = new Map<Node, { classNode: Node; frame: Frame }>();
  private readonly instances = new Map<Thing, Value>();

  constructor(private readonly m: Machine) {}

  addFunction(node: FunctionNode, fn: Thing): void {
    if (!this.m.packages.holds(node)) this.functions.set(node, fn);
  }

  /** The initialiser of an instance field, which runs only if the class is used. */
  addField(classNode: Node, value: Node, frame: Frame): void {
    if (!this.m.packages.holds(value)) this.fields.set(value, { classNode, frame });
  }

  skip(node: Node, frame: Frame): void {
    if (!this.m.packages.holds(node)) this.skipped.set(node, frame);
  }

  /** In a fragment anything may be called from outside, and whatever it hands out may be stored. */
  runAsRoots(): void {
    const { m } = this;
    this.hasRoots = true;
    const exported = m.modules.exportedValues();
    const members = exported.things.flatMap((thing) => [...(thing.fields?.values() ?? [])]);
    const offered = new Set(joinAll([exported, ...members.map((cell) => cell.value)]).things);
    for (const [node, fn] of this.functions) {
      if (offered.has(fn) || !(m.budget.hasRun(node) || isReferenced(node))) this.run(node, fn);
    }
    this.runTheRest();
    for (const { program } of m.project.parsed.values()) {
      this.handOut(joinAll([exported, ...this.instances.values()]), program);
    }
  }

  /** Where a file was patched up to parse, calls of its functions, and of those that it names, may be lost. */
  runUncalled(damaged: readonly string[]): void {
    const { m } = this;
    const words = new Set(
      damaged.flatMap((file) => m.project.texts.get(file)?.match(/[\w$]+/g) ?? []),
    );
    this.hasRoots = true;
    for (const [node, fn] of this.functions) {
      const mayBeCalled = damaged.includes(placeOf(node).file) || words.has(nameOf(m, node));
      if (mayBeCalled && !m.budget.hasRun(node)) this.run(node, fn);
    }
  }

  /** Finds the sources in dead code and in read requests. Nothing there counts as a sink. */
  sweep(): void {
    const { m } = this;
    m.origins.isSweeping = true;
    for (let swept = -1; swept < this.skipped.size + this.functions.size;) {
      swept = this.skipped.size + this.functions.size;
      for (const [node, frame] of this.skipped) {
        if (m.budget.hasRun(node)) continue;
        m.budget.markRun(node);
        const run = STATEMENT.test(node.type) ? execute : evaluate;
        isolated(m, () => void run(m, node, frame.detached(m.store.regions.at(-1))));
      }
      this.runTheRest();
    }
  }

  private runTheRest(): void {
    const { m } = this;
    const runFunctions = (): void => {
      for (const [node, fn] of this.functions) if (!m.budget.hasRun(node)) this.run(node, fn);
    };
    runFunctions();
    for (const [value, { classNode, frame }] of this.fields) {
      if (!m.budget.hasRun(classNode)) this.handOut(evaluate(m, value, frame), value);
    }
    this.fields.clear();
    runFunctions();
  }

  private run(node: FunctionNode, fn: Thing): void {
    const { m } = this;
    m.scheduler.dropAll();
    isolated(m, () => {
      const args = guessArguments(m, node);
      const isNew = fn.closure?.classNode !== undefined;
      const receiver = isNew ? NOTHING : this.receiverOf(node, fn);
      const result = callValue(m, fn.value, { ...callOf(node, args, receiver), isNew });
      this.handOut(joinAll([awaited(m, result, node), ...args]), node);
    });
    m.scheduler.runDeferred();
  }

  private receiverOf(node: FunctionNode, { closure }: Thing): Value {
    const { m } = this;
    const home = closure?.home;
    if (!home) return m.data(node);
    const owner = home.fields?.get('constructor')?.value;
    const ownerClosure = owner?.things[0]?.closure;
    if (!owner || !ownerClosure) return home.value;

    let instance = this.instances.get(home);
    if (!instance) {
      const args = ownerClosure.node ? guessArguments(m, ownerClosure.node) : [];
      instance = callValue(m, owner, { ...callOf(node, args), isNew: true });
      for (const thing of instance.things) thing.isOpen = true;
      this.instances.set(home, instance);
    }
    return instance;
  }

  private handOut(value: Value, node: Node): void {
    const { m } = this;
    if (m.origins.isSweeping) return;
    const note = 'is handed to a caller that the source does not show';
    m.origins.settle(contentsOf(m, value), Fate.Escaped, node, note);
  }
}
