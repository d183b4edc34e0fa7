import { union } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { joinAll, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import { discard } from '../effects.js';
import { LOGGER } from '../known-packages.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';
import { writeFile } from './files.js';
import { allArguments, argumentAt, type Call, type Model } from './model.js';

const LOGS =
  /\.(log|info|warn|error|debug|trace|fatal|verbose|silly|dir|table|time\w*)$|^debug\(\)$/;
const FILE_OPTIONS = ['filename', 'dest', 'destination', 'path'];
const MAX_OPTION_DEPTH = 4;

/** The files that the options of a logger name. */
function filesIn(options: Value, depth = 0, seen = new Set<Thing>()): Value {
  if (depth > MAX_OPTION_DEPTH) return NOTHING;
  const fresh = options.things.filter((thing) => !seen.has(thing) && seen.add(thing));
  const found = fresh.flatMap(({ path, fields, restCell }) => [
    path ?? filesIn(restCell?.value ?? NOTHING, depth + 1, seen),
    ...[...(fields ?? [])].map(([key, { value }]) =>
      FILE_OPTIONS.includes(key) && value.mayBeString ? value : filesIn(value, depth + 1, seen),
    ),
  ]);
  return joinAll(found);
}

export function log(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  const logged = allArguments(call);
  if (receiver.things.some(({ path }) => path)) {
    writeFile(m, receiver, union(contentsOf(m, logged), contentsOf(m, receiver)), node, 'append');
  } else if (m.origins.hasUnused) {
    discard(m, contentsOf(m, logged), node, 'a log');
  }
  return UNDEFINED;
}

/** A logger, or a part of one. It may be set up to write to a file, which may lie in the state. */
function setUp(name: string): Model {
  return (m, call) => {
    const { node, receiver } = call;
    const made = m.instance(`${name}()`, node);
    const named = name.endsWith('.destination') ? argumentAt(call, 0) : NOTHING;
    const path = joinAll([filesIn(allArguments(call)), filesIn(receiver), named]);
    if (path.mayBeString) made.path = path;
    if (name.endsWith('.add')) for (const logger of receiver.things) logger.path ??= made.path;
    made.rest.value = NOTHING.tainted(contentsOf(m, allArguments(call)));
    return made.value;
  };
}

export function loggerModel(name: string): Model | undefined {
  if (!LOGGER.test(name)) return undefined;
  return LOGS.test(name) && !name.includes('.format.') ? log : setUp(name);
}
