import type { Function as FunctionNode, Node } from '@babel/types';
import type { Round, RuleContext } from '../rule-context.js';
import { isFunction } from '../syntax/children.js';
import type { Thing } from './domain/thing.js';
import { join, NOTHING, type Value } from './domain/value.js';
import { placesOf, relativeToState } from './models/paths.js';

type Queries = Omit<
  RuleContext,
  'isFragment' | 'report' | 'fileOf' | 'textOf' | 'parentOf' | 'bindingOf'
>;

interface Fact {
  value: Value;
  consensus: boolean;
  readonly: boolean;
}

// A helper that runs a thousand times makes a thousand objects, and a few tell all there is.
const MAX_THINGS = 64;

/** What each node was seen to be, for rules that have a visitor. */
export class Facts {
  private readonly facts = new Map<Node, Fact>();
  private readonly callers = new Map<FunctionNode, Set<Node>>();

  /** `round` is undefined for code that no round runs, which never blurs what a round has shown. */
  record(node: Node, value: Value, round: Round | undefined): void {
    let fact = this.facts.get(node);
    if (!fact) this.facts.set(node, (fact = { value: NOTHING, consensus: false, readonly: false }));
    const wasReached = fact.consensus || fact.readonly;
    if (round) fact[round] = true;
    if (round && !wasReached) fact.value = value;
    else if ((round || !wasReached) && fact.value.things.length < MAX_THINGS) {
      fact.value = join(fact.value, value);
    }
  }

  recordCall(fn: FunctionNode, caller: Node): void {
    if (caller !== fn) this.callers.set(fn, (this.callers.get(fn) ?? new Set<Node>()).add(caller));
  }

  queries(parentOf: (node: Node) => Node | undefined): Queries {
    const valueOf = (node: Node): Value => this.facts.get(node)?.value ?? NOTHING;
    const each =
      <T>(pick: (thing: Thing) => T | undefined) =>
      (node: Node): T[] =>
        [...new Set(valueOf(node).things.map(pick))].filter((item) => item !== undefined);
    const isReached = (node: Node | undefined, round: Round): boolean => {
      if (!node) return false;
      if (isFunction(node)) return this.facts.get(node.body)?.[round] ?? false;
      return this.facts.get(node)?.[round] ?? isReached(parentOf(node), round);
    };
    return {
      namesOf: each((thing) => thing.name),
      kindsOf: each((thing) => thing.kind),
      functionsOf: each((thing) => thing.closure?.node),
      creatorsOf: each((thing) => thing.site),
      constantsOf: (node) =>
        valueOf(node).constants.map((item) =>
          typeof item === 'string' ? relativeToState(item) : item,
        ),
      placesOf: (node) => placesOf(valueOf(node)),
      callersOf: (fn) => [...(this.callers.get(fn) ?? [])],
      isReached,
    };
  }
}
