import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { stringsOf } from '../domain/constants.js';
import { CLEAN, union, without, type Origin, type Taint } from '../domain/taint.js';
import { constant, HOLE, join, joinAll, strings, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { argumentAt, taintOfArguments, type Call, type Model, type Models } from './model.js';

export type Place = 'state' | 'private';

// The state directory, under a name that no source can spell.
const HOST = '/\u0001';
const STATE = `${HOST}/contract_fs/mnt/rw/state`;
const AGREED = /^\.\.\/(patch\.cfg$|state(\/|$))/;
const OUTSIDE = /^(\/|~\/|[a-z]:[\\/]|\.\.(\/|$))/i;
const MAX_COMBINATIONS = 32;
const MAX_LENGTH = 200;

// A database's path is asked for at every statement.
const knownPaths = new WeakMap<Value, readonly string[]>();

export function isInstallPath({ source }: Origin): boolean {
  return source.hazard === 'install-path';
}

/** A path as seen from the state directory. */
export function relativeToState(text: string): string {
  const path = text.replace(/^file:\/\//, '');
  return path.startsWith(HOST) ? posix.relative(STATE, path) || '.' : path;
}

/** Everything that a path, or a descriptor or stream that is open on one, may name. */
export function pathsOf(value: Value): readonly string[] {
  const named = (value.things.length === 1 && value.things[0]?.path) || value;
  let paths = knownPaths.get(named);
  if (!paths) knownPaths.set(named, (paths = findPaths(named)));
  return paths;
}

function findPaths(value: Value): string[] {
  const opened = value.things.flatMap(({ path }) => path ?? []);
  const texts = stringsOf(opened.length > 0 ? joinAll(opened) : value);
  // In `process.env.FILE || '../log'` the variable is not set, unless the config sets it.
  const isSetting = value.things.some(({ name }) => name?.startsWith('process.env.'));
  const known = isSetting ? texts.filter((text) => text !== HOLE) : texts;
  return (known.length > 0 ? known : texts).map((text) => posix.normalize(relativeToState(text)));
}

export function placeOfPath(path: string): Place {
  return OUTSIDE.test(path) && !AGREED.test(path) ? 'private' : 'state';
}

export function placesOf(value: Value): Place[] {
  return [...new Set(pathsOf(value).map(placeOfPath))];
}

/** What decides which file a path names. Where the contract is installed does not. */
export function taintOfPath(value: Value): Taint {
  const opened = value.things.reduce((all, { path }) => union(all, path?.taint ?? CLEAN), CLEAN);
  return without(union(value.taint, opened), isInstallPath);
}

/** The entry's folder is what gets deployed as the state. */
function rootOf(m: Machine): string {
  return posix.dirname(m.project.entries[0] ?? '');
}

/** The project file at an absolute path, if that lies in the state directory. */
export function projectPathOf(m: Machine, text: string): string | undefined {
  return text.startsWith(HOST) ? posix.join(rootOf(m), relativeToState(text)) : undefined;
}

function installed(m: Machine, path: string, node: Node, name: string): Value {
  return constant(path).tainted(m.origins.hazard('install-path', node, name));
}

/** `__dirname`, `__filename` and their like in `import.meta`. */
export function locationOf(m: Machine, node: Node, name: string): Value {
  const relative = posix.relative(`/${rootOf(m)}`, `/${node.loc?.filename}`);
  const file = posix.join(STATE, relative.startsWith('..') ? posix.basename(relative) : relative);
  if (/(dirname|path)$/.test(name)) return installed(m, posix.dirname(file), node, name);
  return installed(m, name.endsWith('url') ? `file://${file}` : file, node, name);
}

function shortened(path: string): string {
  return path.length > MAX_LENGTH ? path.slice(0, MAX_LENGTH) + HOLE : path;
}

/** Applies a function of paths to every combination of what the arguments may be. */
function computed(compute: (...parts: string[]) => string): Model {
  return (m, call) => {
    let combinations: string[][] = [[]];
    for (const part of call.spread ? [...call.args, call.spread.elements] : call.args) {
      const texts = part.things.some(({ path }) => path) ? pathsOf(part) : stringsOf(part);
      combinations = combinations
        .flatMap((start) => texts.map((text) => [...start, text]))
        .slice(0, MAX_COMBINATIONS);
    }
    const texts = combinations.map((parts) => shortened(compute(...parts)));
    return strings(texts, taintOfArguments(m, call));
  };
}

const withoutScheme = (url = ''): string => url.replace(/^file:\/\//, '');
const resolve = computed((...parts) => posix.resolve(STATE, ...parts));

function resolveAgainstState(m: Machine, call: Call): Value {
  const value = resolve(m, call);
  const isAbsolute = (part: Value): boolean => stringsOf(part).every((text) => text[0] === '/');
  if (call.args.some(isAbsolute)) return value;
  return value.tainted(m.origins.hazard('install-path', call.node, 'path.resolve'));
}

/** A part of a path that leaves out where the contract is installed. */
function relativePart(model: Model): Model {
  return (m, call) => {
    const value = model(m, call);
    return value.withTaint(without(value.taint, isInstallPath));
  };
}

function makeUrl(m: Machine, call: Call): Value {
  const url = m.instance('URL()', call.node);
  const againstBase = (path = '', base = ''): string =>
    posix.resolve(posix.dirname(withoutScheme(base)), path);
  const isFile = stringsOf(argumentAt(call, 1)).some((base) => base.startsWith('file://'));
  if (isFile) url.define('pathname', (url.path = computed(againstBase)(m, call)));
  return url.value.tainted(taintOfArguments(m, call));
}

export const PATH_MODELS: Models = {
  'path.join': computed(posix.join),
  'path.resolve': resolveAgainstState,
  'path.normalize': computed((path = '') => posix.normalize(path)),
  'path.dirname': computed((path = '') => posix.dirname(path)),
  'path.basename': relativePart(computed((path = '', ending) => posix.basename(path, ending))),
  'path.extname': relativePart(computed(() => HOLE)),
  'path.relative': relativePart(computed(() => HOLE)),
  'url.fileURLToPath': computed(withoutScheme),
  'url.pathToFileURL': computed(withoutScheme),
  URL: makeUrl,
  'process.cwd': (m, { node }) => installed(m, STATE, node, 'process.cwd'),
  'require.resolve': (m, { node }) => installed(m, `${STATE}/${HOLE}`, node, 'require.resolve'),
  'fs.realpathSync': resolveAgainstState,
  'os.tmpdir': () => constant(`/tmp${HOLE}`),
  'os.homedir': () => join(constant(`/home/${HOLE}`), constant('/root')),
};
