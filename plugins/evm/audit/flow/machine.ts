import type { ContractDefinition } from 'solidity-ast';
import type { Callable, Program } from '../program.js';
import type { AnyNode } from '../syntax.js';
import type { ExternalCall, Path, Run } from './effects.js';
import { both, either, HOLDINGS, isCaller, NO_FACTS, oneOf, union } from './values.js';
import type { BlockValue, Facts, Outcome, Site, Value } from './values.js';

const MAX_STEPS = 200_000;

export class TooComplex extends Error {}

export interface State {
  path: Path;
  locals: Map<string, Value>;
}

/** One activation of a function or modifier. */
export interface Frame {
  callable: Callable;
  /** Where it was called from. */
  site: Site;
  caller?: Frame;
  exits: { path: Path; value: Value }[];
  /** The states that left the innermost loop early. */
  breaks: State[];
  /** Runs what a modifier's `_` stands for. */
  placeholder?: () => void;
}

export function joinPaths(a: Path, b: Path): Path {
  return {
    facts: either(a.facts, b.facts) as Facts,
    checked: union(a.checked, b.checked),
    read: union(a.read, b.read),
    written: union(a.written, b.written),
    calls: union(a.calls, b.calls),
    reread: union(a.reread, b.reread),
    retested: a.retested.filter((variable) => b.retested.includes(variable)),
    trustedModifiers: union(a.trustedModifiers, b.trustedModifiers),
  };
}

export function joinStates(a?: State, b?: State): State | undefined {
  if (!a || !b) return a ?? b;
  const locals = new Map(a.locals);
  for (const [name, value] of b.locals) locals.set(name, oneOf(a.locals.get(name) ?? value, value));
  return { path: joinPaths(a.path, b.path), locals };
}

const START: Path = {
  facts: NO_FACTS,
  checked: [],
  read: [],
  written: [],
  calls: [],
  reread: [],
  retested: [],
  trustedModifiers: [],
};

/** The state of a walk through one function: both sides of each branch, and each loop once. */
export class Machine {
  readonly run: Run;
  readonly entered = new Set<Callable>();
  /** Undefined where the code cannot be reached. */
  state: State | undefined = { path: START, locals: new Map() };
  frame: Frame;
  private steps = 0;

  constructor(
    readonly program: Program,
    readonly contract: ContractDefinition,
    entry: Pick<Run, 'entry' | 'isExposed'>,
    /** Block values that some function leaves in storage, by variable. */
    readonly storedBlockValues: ReadonlyMap<string, readonly BlockValue[]>,
  ) {
    const effects = { calls: [], writes: [], payments: [], selfdestructs: [], draws: [] };
    this.run = {
      ...entry,
      ...effects,
      guards: new Set(),
      usedResults: new Set(),
      checked: new Set(),
    };
    this.frame = { callable: entry.entry, site: [], exits: [], breaks: [] };
  }

  get path(): Path {
    return this.state?.path ?? START;
  }

  /** The contracts in which a name is looked up. A library sees only itself. */
  get scope(): ContractDefinition[] {
    const owner = this.program.ownerOf(this.frame.callable);
    return owner?.contractKind === 'library' ? [owner] : this.program.lineageOf(this.contract);
  }

  step(): void {
    if (++this.steps > MAX_STEPS) throw new TooComplex();
  }

  siteOf(node: AnyNode): Site {
    return [...this.frame.site, node];
  }

  note(list: Exclude<keyof Path, 'facts' | 'calls'>, names: readonly string[]): void {
    if (this.state) this.state.path = { ...this.path, [list]: union(this.path[list], names) };
    if (list === 'read') this.note('reread', names);
  }

  assume(outcome: Outcome): void {
    const facts = both(this.path.facts, outcome);
    if (facts === 'never') this.state = undefined;
    else if (this.state) this.state.path = { ...this.path, facts };
  }

  /** A condition looks at the value. */
  check(value: Value): void {
    const names = [
      ...value.variables,
      ...value.inputs,
      ...value.blockValues.map(({ name }) => name),
    ];
    this.note('checked', names);
    if (names.includes(HOLDINGS))
      for (const payment of this.run.payments) payment.isOwedBack = true;
    for (const name of names) this.run.checked.add(name);
    this.use(value);
  }

  /** A test that reverts. What was read for it counts, since a getter may answer with an enum. */
  insist(): void {
    this.note('retested', this.path.reread);
  }

  use({ results }: Value): void {
    for (const result of results) this.run.usedResults.add(result);
  }

  /** The path ends well or is about to merge, so its guards are ones that let a caller in. */
  keepGuards(outcome: Outcome = this.state?.path.facts ?? 'never'): void {
    if (outcome !== 'never') for (const guard of outcome.guards) this.run.guards.add(guard);
  }

  /** Runs each arm from the present state, and goes on from wherever they end. */
  branch(...arms: [Outcome, () => void][]): void {
    const start = this.state;
    if (!start) return;
    let end: State | undefined;
    for (const [outcome, arm] of arms) {
      this.state = { path: start.path, locals: new Map(start.locals) };
      this.assume(outcome);
      if (this.state) arm();
      end = joinStates(end, this.state);
    }
    this.state = end;
  }

  write(target: Value, value: Value, node: AnyNode, isUpdate = false): void {
    const { slot, type } = target;
    if (!slot || !this.state) return;
    this.run.writes.push({
      slot,
      type,
      value,
      isUpdate,
      site: this.siteOf(node),
      before: this.path,
    });
    this.note('written', [slot.variable]);
    this.use(value);
    this.keepGuards();
  }

  call(call: Omit<ExternalCall, 'site' | 'before'>, node: AnyNode): void {
    if (!this.state) return;
    const made = { ...call, site: this.siteOf(node), before: this.path };
    this.run.calls.push(made);
    if (made.ether) this.pay(made.target, made.ether, node);
    if (made.canReenter)
      this.state.path = {
        ...this.path,
        calls: [...this.path.calls, made],
        reread: [],
        retested: [],
      };
    this.keepGuards();
  }

  pay(to: Value, amount: Value, node: AnyNode): void {
    if (this.state)
      this.run.payments.push({ to, amount, site: this.siteOf(node), before: this.path });
  }

  selfdestruct(node: AnyNode): void {
    if (this.state) this.run.selfdestructs.push({ site: this.siteOf(node), before: this.path });
    this.keepGuards();
    this.state = undefined;
  }

  draw(value: Value, node: AnyNode, isChance: (source: BlockValue) => boolean): void {
    const source = value.blockValues.find(isChance);
    if (source && this.state) this.run.draws.push({ source, site: this.siteOf(node) });
  }

  guard(
    kind: 'identity' | 'membership',
    node: AnyNode,
    variables: readonly string[] = [],
    callers: readonly Value[] = [],
  ): Facts {
    const usesOrigin = callers.some((value) => isCaller(value) && value.is === 'origin');
    return { guards: [{ kind, variables, usesOrigin, site: this.siteOf(node) }], vetted: [] };
  }
}
