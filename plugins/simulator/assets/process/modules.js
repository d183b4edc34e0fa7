// Loads the contract.
const Module = require('node:module');
const { prepare, prepareAll } = require('../node/builtins.js');
const { wrap } = require('../node/patch.js');

const TYPESCRIPT = ['.ts', '.cts', '.mts'];
const IMPORT_SYNTAX = /\bimport\s*\(|^\s*(?:import\s*[\w{*"']|export\s*[{*])/m;

// `import` passes by every hook that can run in this thread, so all is patched ahead of it.
function prepareForImport() {
  if (prepareAll()) Module.syncBuiltinESMExports();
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

function startContract({ file, args, isModule, hasTypeScript }) {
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
    if (IMPORT_SYNTAX.test(source)) prepareForImport();
    return compile();
  });
  if (hasTypeScript) loadTypeScript();
  process.argv.splice(1, Infinity, file, ...args);
  if (!isModule) return Module._load(file, null, true);
  prepareForImport();
  return Module.runMain(file);
}

module.exports = { startContract };
