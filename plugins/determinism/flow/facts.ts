import type { Function as FunctionNode, Node } from '@babel/types';
import type { Queries, Round } from '../rule-context.js';
import { isFunction } from '../syntax/children.js';
import type { Thing } from './domain/thing.js';
import { join, NOTHING, type Value } from './domain/value.js';
import { placesOf, relativeToState } from './models/paths.js';

type Answers = Omit<
  Queries,
  'isFragment' | 'libraryVersion' | 'fileOf' | 'textOf' | 'parentOf' | 'bindingOf'
>;

interface Fact {
  /** What it was in each kind of round, and in code that no round runs. */
  consensus?: Value;
  readonly?: Value;
  dead?: Value;
  runsAtLoad?: boolean;
}

// A helper that runs a thousand times makes a thousand objects, and a few tell all there is.
const MAX_THINGS = 64;

const isContext = ({ things, constants }: Value): boolean =>
  things.length > 0 && things.every(({ name }) => name === 'ctx') && constants.length === 0;

function pathToContext(value: Value): string | undefined {
  if (isContext(value)) return '';
  const { things, constants } = value;
  const key = [...(things[0]?.fields?.keys() ?? [])].find((name) =>
    things.every(({ fields }) => isContext(fields?.get(name)?.value ?? NOTHING)),
  );
  return key && /^#?[\w$]+$/.test(key) && constants.length === 0 ? `.${key}` : undefined;
}

/** What each node was seen to be, for rules that have a visitor. */
export class Facts {
  private readonly facts = new Map<Node, Fact>();
  private readonly receivers = new Map<FunctionNode, Value>();
  private readonly callers = new Map<FunctionNode, Set<Node>>();

  /** `round` is undefined for code that no round runs, which never blurs what a round has shown. */
  record(node: Node, value: Value, round: Round | undefined, isLoading: boolean): void {
    let fact = this.facts.get(node);
    if (!fact)
      this.facts.set(
        node,
        (fact = { consensus: undefined, readonly: undefined, dead: undefined, runsAtLoad: false }),
      );
    fact.runsAtLoad ||= isLoading;
    const known = fact[round ?? 'dead'] ?? NOTHING;
    if (known.things.length < MAX_THINGS) fact[round ?? 'dead'] = join(known, value);
  }

  private valueOf(node: Node, round?: Round): Value {
    const fact = this.facts.get(node) ?? {};
    if (round) return fact[round] ?? NOTHING;
    const { consensus, readonly, dead = NOTHING } = fact;
    return consensus && readonly ? join(consensus, readonly) : (consensus ?? readonly ?? dead);
  }

  /** Whether the node runs before the contract function is called. */
  runsAtLoad(node: Node): boolean {
    return this.facts.get(node)?.runsAtLoad ?? false;
  }

  /** What to append to an expression to get `ctx`: nothing, or a property. Undefined if it has none. */
  pathToContext(node: Node | undefined): string | undefined {
    return node && pathToContext(this.valueOf(node));
  }

  pathToContextInThis(method: FunctionNode): string | undefined {
    return pathToContext(this.receivers.get(method) ?? NOTHING);
  }

  recordCall(fn: FunctionNode, caller: Node, receiver: Value | undefined): void {
    const known = this.receivers.get(fn) ?? NOTHING;
    if (receiver && known.things.length < MAX_THINGS) this.receivers.set(fn, join(known, receiver));
    if (caller !== fn) this.callers.set(fn, (this.callers.get(fn) ?? new Set<Node>()).add(caller));
  }

  queries(parentOf: (node: Node) => Node | undefined): Answers {
    const valueOf = (node: Node, round?: Round): Value => this.valueOf(node, round);
    const each =
      <T>(pick: (thing: Thing) => T | undefined) =>
      (node: Node): T[] =>
        [...new Set(valueOf(node).things.map(pick))].filter((item) => item !== undefined);
    const isReached = (node: Node | undefined, round: Round): boolean => {
      if (!node) return false;
      if (isFunction(node)) return !!this.facts.get(node.body)?.[round];
      const fact = this.facts.get(node);
      return fact ? !!fact[round] : isReached(parentOf(node), round);
    };
    return {
      namesOf: each((thing) => thing.name),
      kindsOf: each((thing) => thing.kind),
      functionsOf: each((thing) => thing.closure?.node),
      creatorsOf: each((thing) => thing.site),
      constantsOf: (node, round) =>
        valueOf(node, round).constants.map((item) =>
          typeof item === 'string' ? relativeToState(item) : item,
        ),
      placesOf: (node) => placesOf(valueOf(node)),
      callersOf: (fn) => [...(this.callers.get(fn) ?? [])],
      isReached,
    };
  }
}
