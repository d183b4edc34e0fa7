// What each node's process starts from. The simulator joins the modules of node/ into one script
// beside this one and compiles it once, so that no process has to find and compile them again.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = `${__dirname}/simulator.js`;
const cachedData = readFileSync(`${filename}.cache`);
const modules = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData,
}).runInThisContext();
// Asking for node:module by name would load the ES module loader too.
const loaded = new Map([['node:module', { exports: module.constructor }]]);

function load(name) {
  if (!loaded.has(name)) {
    if (!modules[name]) return require(name);
    loaded.set(name, { exports: {} });
    modules[name](loaded.get(name), load);
  }
  return loaded.get(name).exports;
}

load('./main.js');
