// In jest's sandbox each read of a global is a call into Node, which makes hot loops several times
// slower. A top-level `const` of the same name is found first, at no such cost.
const { Script } = require('node:vm');
const { TestEnvironment } = require('jest-environment-node');

const BUILT_INS =
  'Array, BigInt, Boolean, JSON, Map, Math, Number, Object, Reflect, RegExp, Set, String, Symbol, Uint8Array, WeakMap';

module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    new Script(`const { ${BUILT_INS} } = globalThis;`).runInContext(this.getVmContext());
  }
};
