// `import`, on V8's own modules: linking, hoisting and top-level await are as in a process.
const { isBuiltin } = require('node:module');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const { SourceTextModule, SyntheticModule } = require('node:vm');
const { perRun } = require('../node/run.js');
const { giveWay } = require('./active.js');
const commonjs = require('./commonjs.js');
const { loadBuiltin } = require('./environment.js');
const { byContent, checkPackageRequest, entryAt, isEsModule } = require('./sources.js');
const { standIn } = require('./stand-in.js');

const COMMONJS_WHOLES = [
  'default',
  ...(parseInt(process.versions.node) >= 23 ? ['module.exports'] : []),
];

const graph = perRun(() => ({ modules: new Map(), linked: Promise.resolve() }));
/** `resolve(request, parentUrl)` is Node's import.meta.resolve. */
const node = { resolve: undefined, lexerPath: undefined, sucrasePath: undefined };
const packages = new Map();
const urls = new Map();

function urlOf(file) {
  if (!urls.has(file)) urls.set(file, pathToFileURL(file).href);
  return urls.get(file);
}

function resolve(request, importer) {
  const isPath = /^(?:\.{0,2}\/|file:)/.test(request);
  if (!isPath) checkPackageRequest(request, importer);
  const key = `${importer}\0${request}`;
  if (!packages.has(key)) {
    try {
      const url = new URL(
        isPath ? request : node.resolve(request, urlOf(importer)),
        urlOf(importer),
      );
      packages.set(key, url.search || url.hash ? undefined : fileURLToPath(url));
    } catch {
      packages.set(key, undefined);
    }
  }
  const file = packages.get(key);
  return file && entryAt(file)?.content ? file : giveWay(`"${request}" cannot be imported`);
}

/** As Node does, from the source alone. */
const lex = byContent((text) => {
  try {
    return require(node.lexerPath).parse(text);
  } catch {
    return { exports: [], reexports: [] };
  }
});

function exportNamesOf(file, seen = new Set()) {
  if (seen.has(file) || !/\.c?js$/.test(file)) return [];
  seen.add(file);
  const { exports, reexports } = lex(file);
  const files = reexports.flatMap(
    (request) => (!isBuiltin(request) && commonjs.find(request, file)) || [],
  );
  return [...exports, ...files.flatMap((each) => exportNamesOf(each, seen))];
}

/** `wholes` are the names that stand for all of the exports. */
function synthesize(names, load, wholes = ['default']) {
  const named = [...new Set(names)].filter((name) => !wholes.includes(name));
  return new SyntheticModule([...wholes, ...named], function () {
    const exports = load();
    for (const name of wholes) this.setExport(name, exports);
    for (const name of named) {
      if (Object.hasOwn(Object(exports), name)) this.setExport(name, exports[name]);
    }
  });
}

const sourceOf = byContent((text) => text);

function createEsModule(file) {
  const url = urlOf(file);
  try {
    return new SourceTextModule(sourceOf(file), {
      identifier: url,
      initializeImportMeta(meta) {
        const resolve = standIn('import.meta.resolve', node.resolve);
        Object.assign(meta, { dirname: path.dirname(file), filename: file, resolve, url });
      },
      importModuleDynamically: (request, _, attributes) => importModule(request, file, attributes),
    });
  } catch {
    return giveWay(`${path.basename(file)} is not a valid ES module`);
  }
}

function create(id, attributes) {
  if (isBuiltin(id)) {
    const exports = loadBuiltin(id);
    return synthesize(Object.keys(exports), () => exports);
  }
  if (isEsModule(id)) return createEsModule(id);
  if (!/\.c?js$/.test(id) && attributes?.type !== 'json')
    giveWay(`it imports ${path.basename(id)}`);
  return synthesize(
    exportNamesOf(id),
    () => commonjs.load(id),
    id.endsWith('.json') ? undefined : COMMONJS_WHOLES,
  );
}

function moduleFor(request, importer, attributes) {
  const id = isBuiltin(request)
    ? `node:${request.replace(/^node:/, '')}`
    : resolve(request, importer);
  if (id.endsWith('.json') !== (attributes?.type === 'json'))
    giveWay(`it imports ${path.basename(id)}`);
  const { modules } = graph();
  if (!modules.has(id)) modules.set(id, create(id, attributes));
  return modules.get(id);
}

const linker = (request, { identifier }, { attributes }) =>
  moduleFor(request, fileURLToPath(identifier), attributes);

async function link(module) {
  try {
    if (module.status === 'unlinked') await module.link(linker);
  } catch {
    giveWay('an import cannot be linked');
  }
}

async function importModule(request, importer, attributes) {
  const module = moduleFor(request, importer, attributes);
  // Two graphs that share a module cannot be linked at once.
  await (graph().linked = graph().linked.then(() => link(module)));
  await module.evaluate();
  return module;
}

module.exports = { node, importModule, resolve, urlOf };
