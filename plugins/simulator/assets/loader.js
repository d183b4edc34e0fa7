/* global MODULES */
// Runs the joined modules of node/, which the simulator puts ahead of this text as MODULES.
const loaded = new Map();

function load(name) {
  if (!MODULES[name]) return require(name);
  if (!loaded.has(name)) {
    loaded.set(name, { exports: {} });
    MODULES[name](loaded.get(name), load);
  }
  return loaded.get(name).exports;
}

load('./main.js');
