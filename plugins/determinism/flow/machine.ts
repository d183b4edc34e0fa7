import type { Node } from '@babel/types';
import { placeOf, type Project } from '../project/project.js';
import type { Round, ValueKind } from '../rule-context.js';
import { parentsIn } from '../syntax/parents.js';
import type { Catalogue } from './catalogue.js';
import { Store, type Region } from './domain/store.js';
import { CLEAN, type Taint } from './domain/taint.js';
import { Thing } from './domain/thing.js';
import { joinAll, NOTHING, type Value } from './domain/value.js';
import type { Facts } from './facts.js';
import { CallBudget } from './language/call-budget.js';
import { Modules } from './language/modules.js';
import { Packages } from './language/packages.js';
import { Leftovers } from './leftovers.js';
import type { Library } from './models/library.js';
import type { Model } from './models/model.js';
import { ScratchFiles } from './models/scratch-files.js';
import { Origins } from './origins.js';
import { Schema } from './sql/schema.js';
import { Npl } from './timing/npl.js';
import { Scheduler } from './timing/scheduler.js';
import type { Disorder } from './timing/writes.js';

/** Where a `throw` lands. */
export interface Catcher {
  readonly region: Region;
  /** The call depth of a `try` with a `catch`. Undefined for an async function's own promise. */
  readonly tryDepth?: number;
  readonly outer?: Catcher;
}

/** The state of one abstract run of a project, as one kind of round. */
export class Machine {
  readonly store = new Store();
  readonly packages: Packages;
  readonly origins: Origins;
  readonly modules: Modules = new Modules(this);
  readonly scheduler: Scheduler = new Scheduler(this);
  readonly npl: Npl = new Npl(this);
  readonly schema: Schema = new Schema(this);
  readonly leftovers: Leftovers = new Leftovers(this);
  readonly scratchFiles: ScratchFiles = new ScratchFiles(this);
  readonly budget: CallBudget;
  /** Code that the analysis cannot see into, such as `eval`. */
  readonly blindSpots = new Map<Node, string>();
  /** The arguments of the calls in progress. */
  readonly callStack: (readonly Value[])[] = [];
  catcher: Catcher = { region: this.store.open() };
  /** Set inside a loop or handler whose order differs between nodes. */
  disorder: Disorder | undefined;
  /** What the innermost loop over a collection has taken from it. */
  element: Value = NOTHING;
  hasInit = false;
  /** Set while the entry and its imports run, before anything has called the contract. */
  isLoading = false;
  /** How many times the code has moved on to another user. */
  userCount = 0;
  /** What was written to each file outside the state. */
  readonly privateFiles = new Map<string, Taint>();
  private readonly externals = new Map<string, Thing>();

  constructor(
    readonly project: Project,
    readonly library: Library,
    readonly catalogue: Catalogue,
    readonly round: Round,
    readonly facts: Facts | undefined,
    readsPackages: boolean,
  ) {
    this.packages = new Packages(project, readsPackages);
    this.origins = new Origins(catalogue, this.packages);
    this.budget = new CallBudget(this);
  }

  /** For the few models that must look around a call. */
  parentOf(node: Node | undefined): Node | undefined {
    return node && parentsIn(this.project.parse(placeOf(node).file).program).get(node);
  }

  make(kind: ValueKind, site: Node | undefined): Thing {
    return new Thing(kind, site, this.store.now);
  }

  /** A value of unknown shape, which can hold what is later put into it. */
  data(site: Node, taint: Taint = CLEAN): Value {
    return this.make('data', site).value.tainted(taint);
  }

  array(site: Node, elements: Value, order: Taint = CLEAN): Thing {
    const array = this.make('array', site);
    array.rest.value = elements;
    if (order.length > 0) array.order.value = NOTHING.tainted(order);
    return array;
  }

  tuple(site: Node, items: readonly Value[]): Value {
    const array = this.array(site, joinAll(items));
    array.items = items;
    return array.value;
  }

  /** The one thing of this canonical name. */
  external(name: string): Thing {
    let thing = this.externals.get(name);
    if (!thing) {
      thing = new Thing('external', undefined, 0);
      thing.name = name;
      this.externals.set(name, thing);
    }
    return thing;
  }

  /** A new object made by outside code. */
  instance(name: string, site: Node): Thing {
    const thing = this.make('external', site);
    thing.name = name;
    return thing;
  }

  /** A function whose behaviour the engine supplies. */
  native(site: Node, model: Model): Value {
    const thing = this.make('function', site);
    thing.model = model;
    return thing.value;
  }

  /** Tells the facts that a node ran, and what it gave. */
  saw(node: Node, value: Value): Value {
    this.facts?.record(
      node,
      value,
      this.origins.isSweeping ? undefined : this.round,
      this.isLoading,
    );
    return value;
  }
}
