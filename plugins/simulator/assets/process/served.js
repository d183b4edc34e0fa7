// Takes calls to served hosts before the sandbox would refuse them.
const { onLoad } = require('../node/builtins.js');
const { wrap } = require('../node/patch.js');
const { servedFetch } = require('../node/served-fetch.js');
const { SERVED_CALLS } = require('../node/served-sockets.js');

wrap(globalThis, 'fetch', (call, args) => servedFetch(args) ?? call());

for (const [name, calls] of Object.entries(SERVED_CALLS)) {
  onLoad([name], (module) => {
    for (const [key, serve] of Object.entries(calls))
      wrap(module, key, (call, args) => serve(args) ?? call());
  });
}
