// Node's own modules are patched only when the contract asks for them, since loading them all
// would take longer than most rounds.
const { platform } = require('./run.js');

const pending = new Map();

/** Runs `patch` on a built-in module before the contract first gets it. */
function onLoad(names, patch) {
  let isDone = false;
  const run = () => {
    if (isDone) return;
    isDone = true;
    patch(platform.builtin(names[0]));
  };
  for (const name of names) pending.set(name, [...(pending.get(name) ?? []), run]);
}

function prepare(request) {
  const name = String(request).replace(/^node:/, '');
  for (const run of pending.get(name) ?? []) run();
}

/** Gives false if that was done before. */
function prepareAll() {
  const names = [...pending.keys()];
  names.forEach(prepare);
  pending.clear();
  return names.length > 0;
}

module.exports = { onLoad, prepare, prepareAll };
