// What a node's process, or the warm executor's, starts from. The simulator joins the modules that
// it needs into one script beside this one and compiles it once, so that no process has to find and
// compile them again.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = __filename.replace(/\.cjs$/, '.js');
const cachedData = readFileSync(`${filename}.cache`);
const modules = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData,
}).runInThisContext();
// Asking for node:module by name would load the ES module loader too.
const loaded = new Map([['node:module', { exports: module.constructor }]]);
// Code that is compiled as a script has no import() of its own.
loaded.set('import', { exports: (name) => import(name) });

function load(request) {
  const name = request.replace(/^\..*\//, './');
  if (!loaded.has(name)) {
    if (!modules[name]) return require(name);
    loaded.set(name, { exports: {} });
    modules[name](loaded.get(name), load);
  }
  return loaded.get(name).exports;
}

load('./main.js');
