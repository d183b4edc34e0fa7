// `require`. Each file is compiled once, under its own name, and evaluated anew in every run.
const Module = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { compileFunction } = require('node:vm');
const { current, perRun } = require('../node/run.js');
const { giveWay } = require('./active.js');
const { loadBuiltin } = require('./environment.js');
const {
  byContent,
  byFilesSeen,
  checkPackageRequest,
  entryAt,
  isEsModule,
  isInNode,
  manifestIn,
  scopeOf,
} = require('./sources.js');
const { standIn } = require('./stand-in.js');

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const EXTENSIONS = ['.js', '.json', '.node'];
const WITH_TYPESCRIPT = [...EXTENSIONS, '.ts', '.cts', '.mts'];
const IS_PATH = /^(?:\.{1,2}(?:[/\\]|$)|\/)/;
const extensions = standIn('require.extensions', Module._extensions);

const loaded = perRun(() => ({ cache: Object.create(null), main: undefined }));
const resolved = new Map();

const compile = byContent((text, filename) => {
  const importModuleDynamically = (request, _, attributes) =>
    require('./es-modules.js').importModule(request, filename, attributes);
  try {
    return compileFunction(text, PARAMETERS, { filename, importModuleDynamically });
  } catch {
    return giveWay(`${path.basename(filename)} is not valid CommonJS`);
  }
});

const isFile = (file) => entryAt(file)?.content !== undefined;

function findInNode(target, isFolderOnly) {
  const endings = current.plan.entry.hasTypeScript ? WITH_TYPESCRIPT : EXTENSIONS;
  const withEnding = (stem) => endings.map((ending) => stem + ending).find(isFile);
  const file = isFolderOnly ? undefined : isFile(target) ? target : withEnding(target);
  if (file) return file;
  if (manifestIn(target)?.main) giveWay('it requires a folder with its own package.json');
  return withEnding(path.join(target, 'index'));
}

function resolveOnDisk(request, importer) {
  const key = `${importer}\0${request}`;
  try {
    if (!resolved.has(key)) resolved.set(key, Module.createRequire(importer).resolve(request));
  } catch (error) {
    if (error.code !== 'MODULE_NOT_FOUND') giveWay(`"${request}" cannot be resolved`);
    resolved.set(key, undefined);
  }
  return resolved.get(key);
}

function find(request, importer) {
  if (!IS_PATH.test(request) && !path.isAbsolute(request)) {
    checkPackageRequest(request, importer);
    return resolveOnDisk(request, importer);
  }
  const target = path.resolve(path.dirname(importer), request);
  if (!isInNode(target)) return resolveOnDisk(request, importer);
  const found = findInNode(target, /(?:^|\/)\.{0,2}$/.test(request));
  const mayBeTyped = current.plan.entry.hasTypeScript && /^\..*\.[cm]?js$/.test(request);
  return found ?? (mayBeTyped ? findInNode(target.replace(/js$/, 'ts')) : undefined);
}

const findAgain = byFilesSeen((importer, request) => find(request, importer));

function resolve(request, parent) {
  if (typeof request !== 'string' || request === '') giveWay('it gives require no name');
  const file = findAgain(parent.filename, request);
  if (file) return file;
  const requireStack = [];
  for (let module = parent; module; module = module.parent) requireStack.push(module.filename);
  const message = `Cannot find module '${request}'\nRequire stack:\n- ${requireStack.join('\n- ')}`;
  throw Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND', requireStack });
}

function parseJson(file) {
  try {
    return JSON.parse(
      entryAt(file)
        .content.toString()
        .replace(/^\uFEFF/, ''),
    );
  } catch (error) {
    error.message = `${file}: ${error.message}`;
    throw error;
  }
}

function createModule(filename, parent) {
  const require = (request) => loadBuiltin(request) ?? load(resolve(request, module), module);
  const module = {
    id: filename,
    path: path.dirname(filename),
    exports: {},
    filename,
    loaded: false,
    children: [],
    paths: [],
    parent,
    require,
  };
  const { cache, main } = loaded();
  require.resolve = (request, options) => {
    if (options) giveWay('it gives require.resolve options');
    return Module.isBuiltin(request) ? request : resolve(request, module);
  };
  require.cache = cache;
  require.main = main;
  require.extensions = extensions;
  return module;
}

/** The function that fills a module's exports. An ES module has none. */
const bodyOf = byFilesSeen((file) => {
  if (file.endsWith('.node')) giveWay(`it loads the native addon ${path.basename(file)}`);
  // Such a package may first search the disk for its addon.
  const { gypfile, binary, name } = isInNode(file) ? {} : scopeOf(file);
  if (gypfile || binary) giveWay(`it loads the native addon ${name}`);
  if (isEsModule(file)) return undefined;
  if (!file.endsWith('.json')) return compile(file);
  return (_, __, module) => (module.exports = parseJson(file));
});

/** The exports of a file. The entry has `null` for a parent. */
function load(file, parent) {
  const state = loaded();
  if (state.cache[file]) return state.cache[file].exports;
  const body = bodyOf(file);
  if (!body) return require('./required-es-modules.js').requireEsModule(file);
  const module = (state.cache[file] = createModule(file, parent));
  if (parent === null) state.main = module.require.main = Object.assign(module, { id: '.' });
  parent?.children.push(module);
  try {
    body.call(module.exports, module.exports, module.require, module, file, module.path);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete state.cache[file];
  }
  return module.exports;
}

function createRequire(given) {
  const file = String(given).startsWith('file:') ? fileURLToPath(given) : String(given);
  if (!path.isAbsolute(file) || /[/\\]$/.test(file))
    giveWay('it gives createRequire an unusual path');
  return createModule(file).require;
}

module.exports = { load, find, createRequire };
