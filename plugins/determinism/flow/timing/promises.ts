import type { Node } from '@babel/types';
import { active, CLEAN, union, without, type Taint } from '../domain/taint.js';
import type { Cell, Thing } from '../domain/thing.js';
import { join, joinAll, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import { raise } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import { isOwnKey } from './own-votes.js';
import type { Task } from './task.js';

export interface PromiseState {
  readonly result: Cell;
  /** What it may be rejected with. */
  error: Value;
  /** What decides whether it is rejected. */
  failure: Taint;
  /** The work that is over once it settles. */
  readonly tasks: Task[];
  /** The work that made it. */
  maker: Task | undefined;
  /** NPL messages settle it. */
  hearsNpl: boolean;
  /** If it may also settle before they are all in: what decides which are. */
  unheard: Taint;
}

type Promised = Thing & { promise: PromiseState };

// A promise may be resolved with another, even with itself.
const MAX_ADOPTIONS = 8;

function makePromise(m: Machine, node: Node): Promised {
  const thing = m.make('promise', node);
  const result = m.store.cell(NOTHING);
  thing.promise = {
    result,
    error: NOTHING,
    failure: CLEAN,
    tasks: [],
    maker: undefined,
    hearsNpl: false,
    unheard: CLEAN,
  };
  return thing as Promised;
}

export function resolvedWith(m: Machine, value: Value, node: Node): Value {
  const made = makePromise(m, node);
  made.promise.result.value = value;
  return made.value;
}

export interface Outcome {
  value: Value;
  error: Value;
  failure: Taint;
}

/** Waits for whatever promises a value may be, and tells how they end. */
export function outcomeOf(m: Machine, value: Value, depth = 0): Outcome {
  const outcome = { value, error: NOTHING, failure: CLEAN };
  // What an outside call gave may be a promise of I/O.
  if (value.things.some(({ kind, site }) => kind === 'external' && site) && depth === 0) {
    m.scheduler.wait();
  }
  if (depth > MAX_ADOPTIONS || !value.things.some(({ promise }) => promise)) return outcome;

  const results: Value[] = [];
  for (const { promise } of value.things) {
    if (!promise) continue;
    for (const task of promise.tasks) m.scheduler.join(task);
    if (promise.hearsNpl) m.npl.noteWaitEnded(promise.unheard);
    results.push(m.store.read(promise.result));
    outcome.error = join(outcome.error, promise.error);
    outcome.failure = union(outcome.failure, promise.failure);
  }
  const inner = outcomeOf(m, joinAll(results), depth + 1);
  const others = value.things.filter(({ promise }) => !promise);
  const isOnlyPromise = others.length === 0 && value.constants.length === 0 && !value.isUnknown;
  return {
    value: isOnlyPromise
      ? inner.value.tainted(value.taint)
      : join(value.withThings(others), inner.value),
    error: join(outcome.error, inner.error),
    failure: union(outcome.failure, inner.failure),
  };
}

export function awaited(m: Machine, promised: Value, node: Node): Value {
  m.scheduler.runStaleListeners();
  const { value, error, failure } = outcomeOf(m, promised);
  if (error !== NOTHING) raise(m, error, failure);
  return value === NOTHING ? m.data(node) : value;
}

/** Runs the body of an async function or of a `then`, and gives the promise of its result. */
export function asAsync(m: Machine, node: Node, body: () => Value): Value {
  const { promise, value } = makePromise(m, node);
  const outer = m.catcher;
  const { waitsEnded } = m.npl;
  promise.maker = m.scheduler.spawn(node, 'work', () => {
    const region = m.store.open();
    m.catcher = { region, outer };
    const returned = body();
    const isPromise = returned.things.some((thing) => thing.promise);
    promise.result.value = isPromise ? awaited(m, returned, node) : returned;
    m.catcher = outer;
    m.store.close(region);
    if (region.isLeft) promise.error = join(region.carried, UNDEFINED);
    promise.failure = active(region.condition);
  });
  promise.tasks.push(promise.maker);
  promise.hearsNpl = m.npl.waitsEnded > waitsEnded;
  promise.unheard = m.npl.unheard;
  return value;
}

/** An operation that ends at no fixed time. */
export function asInputOutput(m: Machine, node: Node, work: () => Value): Value {
  return asAsync(m, node, () => {
    m.scheduler.wait();
    return work();
  });
}

/** A promise with the functions that settle it. */
export interface Deferred {
  readonly value: Value;
  resolve(value: Value, node: Node): void;
  reject(error: Value): void;
}

export function makeDeferred(m: Machine, site: Node): Deferred {
  const { promise, value } = makePromise(m, site);
  const made = m.store.tick();
  const settlers: { task: Task; value: Value }[] = [];
  let deadline: { timer: Node; rejects: boolean } | undefined;

  /** A promise that both messages and a timer settle ends as the one or the other comes first. */
  function noteDeadline(rejects: boolean): void {
    const { isHandling, seesEveryone } = m.npl;
    promise.hearsNpl ||= (isHandling || seesEveryone) && !rejects;
    for (let task = m.scheduler.current; task && task.start > made; task = task.parent) {
      if (!task.timer || seesEveryone) continue;
      deadline = { timer: task.timer, rejects: rejects || !!deadline?.rejects };
    }
    if (!promise.hearsNpl) return;
    const { result } = promise;
    if (!deadline) {
      result.value = result.value.withTaint(m.npl.forgive(result.value.taint));
      return;
    }
    promise.unheard = m.npl.cutShortAt(deadline.timer);
    if (deadline.rejects) promise.failure = union(promise.failure, promise.unheard);
    const isAlike = result.value.isExact && result.value.constants.length === 1;
    if (!isAlike) m.store.force(result, result.value.tainted(promise.unheard));
  }

  /** Notes the running work, and gives the taint of a timer that races other work to settle it. */
  function settle(given: Value): Taint {
    const { current } = m.scheduler;
    for (let task = current; task && task.start > made; task = task.parent) {
      if (!promise.tasks.includes(task)) promise.tasks.push(task);
      promise.maker ??= task;
      task.endsWait = true;
    }
    if (!current || current.start < made || m.npl.isHandling) return CLEAN;
    const rival = settlers.find(
      ({ task, value: other }) => task.kind !== current.kind && other !== given && task.isLate,
    );
    settlers.push({ task: current, value: given });
    return !rival ? CLEAN : current.kind === 'timer' ? current.taint : rival.task.taint;
  }

  /** The taint of other work that may be first to resolve it, and with another value. */
  function rivalsFor({ isExact, things }: Value): Taint {
    const { racer, value: earlier } = promise.result;
    const isSame =
      isExact || (things.length > 0 && things.every((thing) => earlier.things.includes(thing)));
    return racer?.isRacing && !isSame ? racer.taint : CLEAN;
  }

  return {
    value,
    resolve(given, node) {
      const result = m.npl.endWait(given, node);
      const conditions = active(m.store.conditions(made));
      const deciding = [
        m.npl.isHandling ? without(conditions, isOwnKey) : conditions,
        settle(given),
        rivalsFor(given),
      ].reduce(union);
      if (m.scheduler.current?.kind === 'work' && !given.isExact)
        m.scheduler.noteWrite(promise.result);
      m.store.force(promise.result, join(promise.result.value, result.tainted(deciding)));
      if (promise.error !== NOTHING) promise.failure = union(promise.failure, deciding);
      noteDeadline(false);
    },
    reject(error) {
      const deciding = union(active(m.store.conditions(made)), settle(error));
      promise.error = join(promise.error, error);
      promise.failure = union(promise.failure, deciding);
      noteDeadline(true);
    },
  };
}
