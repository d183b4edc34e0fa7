// `require` of a package's ES module, where Node allows it. V8's modules cannot be linked
// synchronously from here, so it is rewritten as CommonJS, in the cases where that changes nothing.
const { compileFunction } = require('node:vm');
const { perRun } = require('../node/run.js');
const { giveWay } = require('./active.js');
const { loadBuiltin } = require('./environment.js');
const { node, resolve } = require('./es-modules.js');
const { byContent, isEsModule, isInNode } = require('./sources.js');

const CAN_REQUIRE = process.features.require_module;
const TELLS_THE_DIFFERENCE =
  /typeof (?:require|module|exports|__dirname)\b|['"]module\.exports['"]/;

/** `undefined` while a module is being evaluated. */
const namespaces = perRun(() => new Map());
const refuse = () => giveWay('it requires an ES module');

const compile = byContent((text, filename) => {
  if (TELLS_THE_DIFFERENCE.test(text)) refuse();
  const { code } = require(node.sucrasePath).transform(text, {
    transforms: ['imports'],
    disableESTransforms: true,
    preserveDynamicImport: true,
  });
  return compileFunction(code, ['exports', 'require'], {
    filename,
    importModuleDynamically: refuse,
  });
});

function requireEsModule(file) {
  if (!CAN_REQUIRE || isInNode(file) || !isEsModule(file)) refuse();
  const known = namespaces();
  if (known.has(file)) return known.get(file) ?? refuse();
  known.set(file, undefined);
  const exports = {};
  try {
    compile(file)(
      exports,
      (request) => loadBuiltin(request) ?? requireEsModule(resolve(request, file)),
    );
  } catch {
    refuse();
  }
  known.set(file, exports);
  return exports;
}

module.exports = { requireEsModule };
