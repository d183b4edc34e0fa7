// WebAssembly.instantiate, without the thread pool. A module cannot change, so each is compiled once.
const { createHash } = require('node:crypto');

const MAX_MODULES = 16;
const modules = new Map();

function modelInstantiate(wasm) {
  const { Instance, Module } = wasm;
  wasm.instantiate = async function instantiate(source, imports) {
    if (source instanceof Module) return new Instance(source, imports);
    const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
    const digest = createHash('sha256').update(bytes).digest('hex');
    const module = modules.get(digest) ?? new Module(source);
    if (modules.size < MAX_MODULES) modules.set(digest, module);
    return { module, instance: new Instance(await module, imports) };
  };
}

module.exports = { modelInstantiate };
