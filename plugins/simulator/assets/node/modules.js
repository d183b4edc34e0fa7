// Loads the contract. Node's own modules are patched only when it asks for them, since loading
// them all would take longer than most rounds.
const Module = require('node:module');
const { wrap } = require('./patch.js');

const TYPESCRIPT = ['.ts', '.cts', '.mts'];
const IMPORT_SYNTAX = /\bimport\s*\(|^\s*(?:import\s*[\w{*"']|export\s*[{*])/m;
const pending = new Map();

/** Runs `patch` on a built-in module before the contract first gets it. */
function onLoad(names, patch) {
  let isDone = false;
  const run = () => {
    if (isDone) return;
    isDone = true;
    patch(require(`node:${names[0]}`));
  };
  for (const name of names) pending.set(name, [...(pending.get(name) ?? []), run]);
}

function prepare(request) {
  const name = String(request).replace(/^node:/, '');
  for (const run of pending.get(name) ?? []) run();
}

// `import` passes by every hook that can run in this thread, so all is patched ahead of it.
function prepareForImport() {
  for (const name of pending.keys()) prepare(name);
  pending.clear();
  Module.syncBuiltinESMExports();
}

// The simulator has compiled these files already, under their own names and line for line.
function loadTypeScript() {
  const { readFileSync } = require('node:fs');
  for (const extension of TYPESCRIPT) {
    Module._extensions[extension] = (module, file) =>
      module._compile(readFileSync(file, 'utf8'), file, 'commonjs');
  }
  wrap(Module, '_resolveFilename', (resolve, [request, ...rest]) => {
    try {
      return resolve();
    } catch (error) {
      if (!/^\..*\.[cm]?js$/.test(request)) throw error;
      return resolve([request.replace(/js$/, 'ts'), ...rest]);
    }
  });
}

function start({ file, args, isModule, hasTypeScript }) {
  for (const [owner, name] of [
    [Module, '_load'],
    [process, 'getBuiltinModule'],
  ]) {
    wrap(owner, name, (load, [request]) => {
      prepare(request);
      return load();
    });
  }
  wrap(Module.prototype, '_compile', (compile, [source]) => {
    if (pending.size > 0 && IMPORT_SYNTAX.test(source)) prepareForImport();
    return compile();
  });
  if (hasTypeScript) loadTypeScript();
  process.argv.splice(1, Infinity, file, ...args);
  if (!isModule) return Module._load(file, null, true);
  prepareForImport();
  return Module.runMain(file);
}

module.exports = { onLoad, prepare, start };
