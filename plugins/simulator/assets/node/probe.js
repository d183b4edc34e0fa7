// What instrumented code calls. It counts the statements that ran, and tells what a search watches.
const { wrap } = require('./patch.js');
const { current, onEnd, perRun, tell } = require('./run.js');
const { Watcher } = require('./watch.js');

const { parse, stringify } = JSON;

class Probe extends Watcher {
  counts = [];

  hit(point) {
    this.counts[point] = (this.counts[point] ?? 0) + 1;
  }
}

const probe = perRun(() => new Probe(current.plan.probe?.texts));
Object.defineProperty(globalThis, '__probe', { value: probe });

wrap(JSON, 'parse', (call, [text]) => (current.plan?.probe ? probe().parse(text, call) : call()));
wrap(JSON, 'stringify', (call) => (current.plan?.probe ? probe().echo(call) : call()));

// A watched input is a proxy, which cannot be cloned.
wrap(globalThis, 'structuredClone', (clone, [value]) => {
  try {
    return clone();
  } catch (error) {
    if (!current.plan.probe) throw error;
    return parse(stringify(value));
  }
});

onEnd(() => {
  const { counts, events } = probe();
  const hits = [];
  counts.forEach((count, point) => hits.push(point, count));
  tell({ type: 'probe', data: { hits, events: [...events.values()] } });
});
