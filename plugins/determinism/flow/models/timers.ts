import { active, CLEAN, Fate, withStep } from '../domain/taint.js';
import { UNDEFINED, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { isolated, raise } from '../language/jumps.js';
import { repeat } from '../language/loops.js';
import type { Machine } from '../machine.js';
import { asInputOutput } from '../timing/promises.js';
import type { Task } from '../timing/task.js';
import { argumentAt, callOf, named, type Call, type Model, type Models } from './model.js';
import { mayAbort } from './operations.js';

function timer(firstArgument: number, repeats: boolean): Model {
  return (m, call) => {
    const { node } = call;
    const handle = m.instance('Timeout()', node);
    const delay = firstArgument > 1 ? active(argumentAt(call, 1).taint) : CLEAN;
    const fire = (): void => {
      callValue(m, argumentAt(call, 0), callOf(node, call.args.slice(firstArgument)));
    };
    const work = (task: Task): void => {
      // A second run stands for the same timer as the first.
      task.isSettled = handle.timer?.isSettled ?? false;
      if (handle.timer) m.scheduler.drop(handle.timer);
      handle.timer = task;
      task.isLate = true;
      // Timers fire in the order of their delays.
      if (delay.length > 0) m.disorder = { start: task.start, taint: delay, isDecided: true };
      if (repeats) repeat(m, CLEAN, () => m.npl.ticking(argumentAt(call, 0), fire));
      else fire();
      m.disorder = undefined;
    };
    m.scheduler.listen(() => {
      const task = m.scheduler.spawn(node, 'timer', work);
      if (repeats) blameEffects(m, task, 'decides how often');
    });
    return handle.value;
  };
}

function blameEffects(m: Machine, task: Task, decision: string): void {
  // A timer that ends a wait fires once, in its turn.
  if (task.endsWait) return;
  for (const { node, label } of task.effects?.values() ?? []) {
    const taint = withStep(task.taint, task.node, 'fires at no fixed point');
    m.origins.settle(taint, Fate.Diverges, node, `${decision} ${label} happens`);
  }
}

/** A timer that is cleared after I/O has fired on the slow nodes alone. */
function clear(m: Machine, call: Call): Value {
  for (const { timer: task } of argumentAt(call, 0).things) {
    if (task?.isRacing) blameEffects(m, task, 'decides whether');
  }
  return UNDEFINED;
}

function callSoon(m: Machine, call: Call): Value {
  isolated(m, () => void callValue(m, argumentAt(call, 0), callOf(call.node, call.args.slice(1))));
  return UNDEFINED;
}

function pause(m: Machine, call: Call): Value {
  return asInputOutput(m, call.node, () => {
    const { current } = m.scheduler;
    if (current) current.timer = call.node;
    mayAbort(m, call);
    return argumentAt(call, 1);
  });
}

export const TIMER_MODELS: Models = {
  setTimeout: timer(2, false),
  setImmediate: timer(1, false),
  setInterval: timer(2, true),
  ...named('clearTimeout clearInterval clearImmediate', clear),
  ...named('process.nextTick queueMicrotask', callSoon),
  ...named('setTimeout setImmediate scheduler.wait', pause, 'timers.promises.'),
  'AbortSignal.timeout().throwIfAborted': (m, { node, receiver }) => {
    raise(m, m.instance('Error()', node).value, receiver.taint);
    return UNDEFINED;
  },
};
