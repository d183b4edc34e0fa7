import type { Function as FunctionNode, Node } from '@babel/types';
import { union, type Taint } from '../domain/taint.js';
import { join, joinAll, NOTHING, type Value } from '../domain/value.js';
import { escape } from '../effects.js';
import type { Machine } from '../machine.js';
import type { Call } from '../models/model.js';
import { contentsOf } from './contents.js';

// Work is counted in characters of function source run.
const BASE_ALLOWANCE = 3_000_000;
const ALLOWANCE_PER_CHARACTER = 10;
/** Kept for calls that carry a source, since plain code could otherwise use up the work for them. */
const RESERVE = 500_000;
const COST_OF_READ = 2;
const COST_OF_PASS = 500;
const MAX_REPEATING_DEPTH = 3;
const MAX_RECURSION = 2;
const MAX_DETAILED_SUMMARIES = 16;

interface History {
  /** Activations in progress. */
  depth: number;
  lastResult: Value;
  summaries?: Map<string, Value>;
}

function idsOf(taint: Taint): string {
  return taint.map(({ origin }) => origin.id).join();
}

function shapeOf({ constants, things }: Value): string {
  const callables = things.map(({ closure, name }) => closure?.node?.start ?? name ?? '');
  return `${constants.join()}/${[...new Set(callables)].join()}`;
}

/**
 * Every call runs its function afresh, which could take exponential time. Past an allowance in
 * proportion to the source, a function runs again only for a new mix of sources in its inputs.
 */
export class CallBudget {
  private left: number;
  private reserve = RESERVE;
  private readonly overdraft: number;
  private readonly histories = new Map<Node, History>();

  constructor(private readonly m: Machine) {
    const size = [...m.project.texts.values()].reduce((sum, text) => sum + text.length, 0);
    this.left = BASE_ALLOWANCE + ALLOWANCE_PER_CHARACTER * size;
    this.overdraft = this.left / 2;
  }

  get isSpent(): boolean {
    return this.left < 0;
  }

  /** Past this, nothing that has run is run again, so the rest takes linear time. */
  get isExhausted(): boolean {
    return this.left < -this.overdraft;
  }

  /** Reading all that a large object holds is work too. */
  chargeReads(count: number): void {
    this.left -= COST_OF_READ * count;
  }

  hasRun(node: Node): boolean {
    return this.histories.has(node);
  }

  /** What the function last gave, if it has run to its end. */
  resultOf(node: Node): Value | undefined {
    const history = this.histories.get(node);
    return history?.depth === 0 ? history.lastResult : undefined;
  }

  markRun(node: Node): History {
    const history = { depth: 0, lastResult: NOTHING };
    this.histories.set(node, history);
    return history;
  }

  /** Whether a loop inside `depth` others may run once more. Nested passes multiply. */
  grantsPass(depth: number): boolean {
    this.left -= COST_OF_PASS;
    return !this.isSpent || (depth < MAX_REPEATING_DEPTH && !this.isExhausted);
  }

  private charge(node: Node): void {
    if (!this.m.origins.isSweeping) this.left -= (node.end ?? 0) - (node.start ?? 0);
  }

  /** Runs `work`, unless it is already running inside itself too deeply. */
  nest(node: Node, work: () => Value): Value {
    const history = this.histories.get(node) ?? this.markRun(node);
    if (history.depth >= MAX_RECURSION) return NOTHING;
    history.depth++;
    const result = work();
    history.depth--;
    return result;
  }

  spend(node: FunctionNode, call: Call, run: (call: Call) => Value): Value {
    const { m } = this;
    const known = this.histories.get(node);
    if (known && m.origins.isSweeping) return join(known.lastResult, m.data(call.node));
    if (known && this.isExhausted && !this.drawsOnReserve(node, call))
      return this.skipped(known, call);
    const history = known ?? this.markRun(node);
    if (history.depth >= (this.isSpent ? 1 : MAX_RECURSION)) {
      return join(history.lastResult, m.data(call.node, contentsOf(m, joinAll(call.args))));
    }
    this.charge(node);
    history.depth++;
    history.lastResult = this.isSpent ? this.summarised(history, call, run) : run(call);
    history.depth--;
    return history.lastResult;
  }

  private drawsOnReserve(node: Node, { args }: Call): boolean {
    const { m } = this;
    if (this.reserve < 0) return false;
    const taint = union(contentsOf(m, joinAll(args)), m.store.conditions());
    if (taint.length > 0) this.reserve -= (node.end ?? 0) - (node.start ?? 0) + COST_OF_PASS;
    return taint.length > 0;
  }

  /** The function is treated as code that cannot be seen, so no source in its inputs is excused. */
  private skipped({ lastResult }: History, { args, node }: Call): Value {
    const { m } = this;
    const taint = contentsOf(m, joinAll(args));
    escape(m, union(taint, m.store.conditions()), node, 'a call past the limit of work');
    return join(lastResult, m.data(node, taint));
  }

  private summarised(history: History, call: Call, run: (call: Call) => Value): Value {
    const { m } = this;
    const summaries = (history.summaries ??= new Map<string, Value>());
    const isDetailed = summaries.size < MAX_DETAILED_SUMMARIES;
    const args = call.args.map((value) => (isDetailed ? value : value.withConstants([], true)));
    const taints = [call.receiver, ...args].map((value) => contentsOf(m, value));
    const key = [
      m.origins.all.length,
      idsOf(m.store.conditions()),
      ...taints.map(idsOf),
      ...args.map(shapeOf),
    ].join(' ');

    const earlier = summaries.get(key);
    if (!earlier) {
      const result = run({ ...call, args });
      summaries.set(key, result);
      return result;
    }
    // The skipped run might have moved any of its inputs into any of these objects.
    const mixed = NOTHING.tainted(taints.reduce(union));
    if (mixed.isTainted) {
      for (const thing of joinAll([call.receiver, ...args]).things) m.store.add(thing.rest, mixed);
    }
    return earlier.withConstants(earlier.constants, true);
  }
}
