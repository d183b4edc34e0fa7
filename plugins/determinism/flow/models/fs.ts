import { concatenate } from '../domain/constants.js';
import { CLEAN, union, without, withStep, type Taint } from '../domain/taint.js';
import {
  constant,
  join,
  NOTHING,
  UNDEFINED,
  UNKNOWN,
  unknown,
  type Value,
} from '../domain/value.js';
import { discard } from '../effects.js';
import { contentsOf } from '../language/contents.js';
import { isTryClose, mayFail, raise } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import { sqlFilesAt, taintOfContent, taintOfLookup, writeFile, type Change } from './files.js';
import { POST_EXEC_SCRIPT } from './hotpocket.js';
import { argumentAt, callbackOf, taintOfArguments, type Call, type Model } from './model.js';
import { perform, type Style } from './operations.js';
import { isInstallPath, pathsOf } from './paths.js';
import { runScript } from './shell.js';

/** One operation, with the path or descriptor as the call's first argument. */
interface Operation {
  /** `found` is the taint of the file's existence, for an operation that looks at the file. */
  run(m: Machine, call: Call, found: Taint): Value;
  looks?: boolean;
}

const CALL = /^fs\.(promises\.)?(\w+?)(Sync)?$/;
const HANDLE_CALL = /^fs\.(FileHandle|WriteStream|Dir)\(\)\.(\w+?)(Sync)?$/;
const ALWAYS_SYNC = /^create(Read|Write)Stream$/;

function writing(change: Change, pathAt = 0): Operation {
  return {
    run(m, call) {
      const path = argumentAt(call, pathAt);
      const data = taintOfArguments(m, call, 1);
      // Descriptors 1 and 2 are the logs.
      const isLog = path.meaning === 'literal' || path.things[0]?.name?.startsWith('process.std');
      if (isLog) discard(m, data, call.node, 'a log');
      else writeFile(m, path, data, call.node, change);
      if (pathsOf(path).includes(POST_EXEC_SCRIPT)) runScript(m, argumentAt(call, 1), call.node);
      return UNDEFINED;
    },
  };
}

function moving(removesSource: boolean): Operation {
  return {
    run(m, call) {
      const source = argumentAt(call, 0);
      const wasScratch = removesSource && m.scratchFiles.remove(source);
      const found = wasScratch
        ? CLEAN
        : taintOfLookup(m, source, call.node, 'A copy from outside the state');
      writeFile(
        m,
        argumentAt(call, 1),
        union(found, taintOfContent(m, source)),
        call.node,
        'replace',
      );
      if (removesSource && !wasScratch) writeFile(m, source, CLEAN, call.node, 'arrange');
      return UNDEFINED;
    },
  };
}

function looking(run: Operation['run']): Operation {
  return { run, looks: true };
}

function opened(m: Machine, call: Call, name: string): Value {
  const handle = m.instance(name, call.node);
  handle.path = argumentAt(call, 0);
  handle.define('fd', handle.value);
  return handle.value;
}

const read = looking((m, call, found) => {
  const path = argumentAt(call, 0);
  const sql = sqlFilesAt(m, path);
  const text = sql === NOTHING ? m.data(call.node) : sql;
  return text.tainted(union(found, taintOfContent(m, path)));
});

const readIntoBuffer = looking((m, call, found) => {
  const taint = union(found, taintOfContent(m, argumentAt(call, 0)));
  for (const buffer of argumentAt(call, 1).things) m.store.add(buffer.rest, NOTHING.tainted(taint));
  return m.data(call.node, taint);
});

const open: Operation = {
  run(m, call) {
    const creates = argumentAt(call, 1).constants.some((flags) => /^[wa]/.test(`${flags}`));
    if (creates) writeFile(m, argumentAt(call, 0), CLEAN, call.node, 'arrange');
    return opened(m, call, 'fs.FileHandle()');
  },
};

const createWriteStream: Operation = {
  run(m, call) {
    writeFile(m, argumentAt(call, 0), CLEAN, call.node, 'arrange');
    return opened(m, call, 'fs.WriteStream()');
  },
};

const openDirectory = looking((m, call, found) => {
  const order = m.origins.hazard('directory-order', call.node, 'fs.opendir');
  const directory = m.instance('fs.Dir()', call.node);
  directory.rest.value = m.data(call.node);
  directory.order.value = NOTHING.tainted(order);
  return directory.value.tainted(found);
});

const makeTemporary: Operation = {
  run(m, call) {
    // The name's random ending is a source, which a rule names.
    const path = concatenate(argumentAt(call, 0), UNKNOWN).tainted(call.source ?? CLEAN);
    writeFile(m, path, CLEAN, call.node, 'arrange');
    return path;
  },
};

const OPERATIONS = new Map<string, Operation>(
  (
    [
      ['writeFile writeJson writeJSON outputFile outputJson', writing('create')],
      ['truncate ftruncate chmod fchmod', writing('replace')],
      ['appendFile write writev end', writing('append')],
      ['unlink rm rmdir remove emptyDir', writing('remove')],
      ['mkdir mkdirs mkdirp ensureDir ensureFile', writing('arrange')],
      ['symlink link', writing('arrange', 1)],
      ['copyFile cp copy', moving(false)],
      ['rename move', moving(true)],
      ['readFile readJson readJSON readlink readLines createReadStream', read],
      ['read readv', readIntoBuffer],
      ['exists pathExists access', looking((_, __, found) => unknown(found))],
      [
        'readdir glob',
        looking((m, { node }, found) => m.array(node, m.data(node)).value.tainted(found)),
      ],
      [
        'stat lstat fstat',
        looking((m, { node }, found) => m.instance('fs.Stats()', node).value.tainted(found)),
      ],
      ['opendir', openDirectory],
      ['open', open],
      ['createWriteStream', createWriteStream],
      ['mkdtemp', makeTemporary],
      ['close fsync fdatasync sync datasync utimes futimes', { run: () => UNDEFINED }],
    ] satisfies [string, Operation][]
  ).flatMap(([names, operation]) => names.split(' ').map((name) => [name, operation] as const)),
);

/** The error of a file that is missing spells out its path. */
function mayNamePath(m: Machine, call: Call): void {
  const installed = without(argumentAt(call, 0).taint, (origin) => !isInstallPath(origin));
  if (installed.length === 0 || !isTryClose(m)) return;
  const error = m.instance('Error()', call.node);
  error.define(
    'message',
    unknown(withStep(installed, call.node, "spelled out in the error's message")),
  );
  raise(m, error.value);
}

function modelOf(operation: Operation, style: Style, name: string): Model {
  return (m, call) => {
    const found = operation.looks ? taintOfLookup(m, argumentAt(call, 0), call.node, name) : CLEAN;
    if (found.length > 0 && !/exists/i.test(name) && !callbackOf(call))
      mayFail(m, found, call.node);
    if (operation.looks && !/exists/i.test(name)) mayNamePath(m, call);
    return perform(m, call, style, () => operation.run(m, call, found), found);
  };
}

/** `dir.read()` gives the next entry, in the order of the file system. */
function nextEntry(m: Machine, { node, receiver }: Call): Value {
  return join(m.data(node, contentsOf(m, receiver)), constant(null));
}

export function fileSystemModel(name: string): Model | undefined {
  const [, kind, method = '', isSyncMethod] = HANDLE_CALL.exec(name) ?? [];
  const [, , verb = method, isSync = isSyncMethod] = CALL.exec(name) ?? [];
  if (kind === 'Dir' && verb === 'read') return nextEntry;
  const operation = OPERATIONS.get(verb);
  if (!operation) return undefined;
  // A stream keeps the order of its writes.
  const isAtOnce = isSync || ALWAYS_SYNC.test(verb) || kind === 'WriteStream';
  const model = modelOf(operation, isAtOnce ? 'sync' : 'promise', name);
  if (!kind) return model;
  return (m, call) => model(m, { ...call, args: [call.receiver, ...call.args] });
}

/** `source.pipe(target)`, where the target may be open on a file. */
export function pipeInto(m: Machine, target: Value, data: Taint, call: Call): void {
  if (target.things.some(({ path }) => path)) writeFile(m, target, data, call.node, 'append');
}
