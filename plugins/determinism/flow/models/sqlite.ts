import { stringsOf, textsOf } from '../domain/constants.js';
import { active, CLEAN, union, type Taint } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { constant, HOLE, join, joinAll, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import { commit, discard } from '../effects.js';
import { callValue } from '../language/calls.js';
import { contentsOf } from '../language/contents.js';
import { repeat } from '../language/loops.js';
import { getProperty } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { bindsDate, changesData, isStatement } from '../sql/scan.js';
import { resolvedWith } from '../timing/promises.js';
import { taintOfLookup } from './files.js';
import { allArguments, argumentAt, callbackOf, callOf, taintOfArguments } from './model.js';
import type { Call, Model } from './model.js';
import { perform, type Style } from './operations.js';
import { pathsOf, placeOfPath, taintOfPath } from './paths.js';

const OPENS =
  /^(sqlite3\.(cached\.)?Database|better-sqlite3|sqlite\.(open|DatabaseSync|Database))$/;
const METHOD = /^(sqlite3|better-sqlite3|sqlite)\b.*?\(\)(\.prepare\(\))?\.(\w+)$/;
const RUNS = /^(run|exec|all|get|each|iterate|map|query|execute|raw)$/;
const IN_MEMORY = /^(:memory:|\.)$/;
// Fields of the engine's own, which no source can name.
const TEXT = '#(text)';
const DATABASE = '#(database)';

function fieldOf({ things }: Value, key: string): Value {
  return joinAll(things.map((thing) => thing.fields?.get(key)?.value ?? NOTHING));
}

/** The callback mostly uses the variable that the call has yet to fill. */
function callWhenReady(m: Machine, call: Call, made: Value): void {
  const callback = callbackOf(call);
  if (!callback) return;
  m.scheduler.listen(() => callValue(m, callback, callOf(call.node, [constant(null)], made)));
}

function open(name: string): Model {
  return (m, call) => {
    const given = argumentAt(call, 0);
    const database = m.instance(`${name}()`, call.node);
    const isWrapper = name === 'sqlite.open';
    database.path = isWrapper ? getProperty(m, given, 'filename', call.node) : given;
    if (given === UNDEFINED) database.path = constant(':memory:');
    callWhenReady(m, call, database.value);
    return isWrapper ? resolvedWith(m, database.value, call.node) : database.value;
  };
}

interface Statement {
  database: Value;
  text: Value;
  /** The taint of the values that are bound to it. */
  bound: Taint;
  method: string;
  /** The driver runs it in its turn, so it cannot overtake another. */
  isQueued: boolean;
}

function execute(m: Machine, call: Call, statement: Statement): Value {
  const { database, text, bound, method, isQueued } = statement;
  const { node } = call;
  const texts = textsOf(text);
  const files = pathsOf(database).filter((path) => !IN_MEMORY.test(path));
  const agreed = files.filter((path) => placeOfPath(path) === 'state');
  const given = m.schema.run(texts, contentsOf(m, text), node, agreed.length > 0);
  const taint = union(union(given, bound), taintOfPath(database));
  const isUnread = texts.some((each) => each.trimStart().startsWith(HOLE));
  const changes = texts.some(changesData) || (isUnread && /^(run|exec)/.test(method));

  const races = isQueued ? CLEAN : m.scheduler.racesFor(agreed);
  if (changes && agreed.length > 0) {
    commit(m, { node, label: 'a write to the database', resources: agreed, isQueued }, taint);
  } else if (changes) {
    discard(m, taint, node, 'a private database');
    for (const thing of database.things) m.store.add(thing.rest, NOTHING.tainted(taint));
  }
  const stored = database.things.map((thing) => m.store.read(thing.rest).taint);
  const lookup = files.length > 0 ? taintOfLookup(m, database, node, 'A private database') : CLEAN;
  const results = m.data(node, [races, lookup, ...stored].reduce(union, changes ? CLEAN : taint));
  return /^(all|iterate)$/.test(method)
    ? m.array(node, m.data(node)).value.tainted(results.taint)
    : results;
}

/** `datetime(?)` reads the clock if it is given 'now'. */
function taintOfBoundNow(m: Machine, call: Call, text: Value): Taint {
  const given = allArguments(call);
  const values = [given, ...given.things.map(({ restCell }) => restCell?.value ?? NOTHING)];
  const isNow =
    values.some(({ constants }) => constants.includes('now')) && textsOf(text).some(bindsDate);
  return isNow ? m.origins.hazard('volatile-sql', call.node, "SQL 'now'") : CLEAN;
}

function run(m: Machine, call: Call, method: string, style: Style): Value {
  const { receiver } = call;
  const prepared = fieldOf(receiver, TEXT);
  const isPrepared = prepared !== NOTHING;
  const database = isPrepared ? fieldOf(receiver, DATABASE) : receiver;
  const text = isPrepared ? prepared : argumentAt(call, 0);
  const statement = {
    database,
    text,
    bound: union(
      active(taintOfArguments(m, call, isPrepared ? 0 : 1)),
      taintOfBoundNow(m, call, text),
    ),
    method,
    isQueued: isPrepared || method === 'exec' || database.things.some((thing) => thing.isSerial),
  };
  // What is queued is as good as done: every later statement waits for it.
  const early = statement.isQueued ? execute(m, call, statement) : undefined;
  const result = perform(m, call, style, () => {
    const rows = early ?? execute(m, call, statement);
    // `each` takes a callback for the rows before the one for the end.
    const onRow = call.args.slice(0, -1).find(({ isFunction }) => isFunction);
    if (onRow)
      repeat(m, CLEAN, () => callValue(m, onRow, callOf(call.node, [constant(null), rows])));
    return rows;
  });
  return style === 'callback' ? receiver : result;
}

function prepare(m: Machine, call: Call, name: string, style: Style): Value {
  const statement = m.instance(`${name}()`, call.node);
  statement.define(TEXT, argumentAt(call, 0).tainted(active(taintOfArguments(m, call, 1))));
  statement.define(DATABASE, call.receiver);
  callWhenReady(m, call, statement.value);
  return style === 'promise' ? resolvedWith(m, statement.value, call.node) : statement.value;
}

function bind(m: Machine, call: Call): Value {
  const taint = NOTHING.tainted(active(taintOfArguments(m, call)));
  for (const { fields } of call.receiver.things) {
    const text = fields?.get(TEXT);
    if (text) m.store.add(text, taint);
  }
  return call.receiver;
}

function inMode(isSerial: boolean): Model {
  return (m, call) => {
    const callback = callbackOf(call);
    const before = call.receiver.things.map((thing): [Thing, boolean] => [thing, thing.isSerial]);
    for (const [thing] of before) thing.isSerial = isSerial;
    if (!callback) return call.receiver;
    callValue(m, callback, callOf(call.node, [], call.receiver));
    for (const [thing, wasSerial] of before) thing.isSerial = wasSerial;
    return call.receiver;
  };
}

function styleOf(name: string): Style {
  if (name.startsWith('sqlite3')) return 'callback';
  return /^sqlite\.(open|Database)\(/.test(name) ? 'promise' : 'sync';
}

export function sqliteModel(name: string): Model | undefined {
  if (name === 'sqlite3.verbose') return (m) => m.external('sqlite3').value;
  if (OPENS.test(name)) return open(name);
  const method = METHOD.exec(name)?.[3];
  if (method === undefined) return undefined;
  const style = styleOf(name);
  if (RUNS.test(method) && method !== 'raw') return (m, call) => run(m, call, method, style);
  if (method === 'prepare') return (m, call) => prepare(m, call, name, style);
  if (method === 'serialize' || method === 'parallelize') return inMode(method === 'serialize');
  if (method === 'transaction') return (_, call) => argumentAt(call, 0);
  if (/^(bind|pluck|raw|expand|reset)$/.test(method)) return bind;
  if (!/^(close|finalize)$/.test(method)) return undefined;
  return (m, call) =>
    join(
      perform(m, call, style, () => UNDEFINED),
      UNDEFINED,
    );
}

/** A call such as `db.query('INSERT …')` on something unknown is taken for a database in state. */
export function runIfSql(m: Machine, method: string, call: Call): Value | undefined {
  const isSqlMethod = RUNS.test(method) || method === 'prepare';
  if (!isSqlMethod || !stringsOf(argumentAt(call, 0)).some(isStatement)) return undefined;
  const database = m.instance('better-sqlite3()', call.node);
  database.path = constant(HOLE);
  const onDatabase = { ...call, receiver: database.value };
  if (method === 'prepare') return prepare(m, onDatabase, 'better-sqlite3().prepare', 'sync');
  return run(m, onDatabase, method, callbackOf(call) ? 'callback' : 'sync');
}
