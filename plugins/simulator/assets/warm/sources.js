// Where code comes from: the run's own disk inside the node's folder, and the real one for packages.
const fs = require('node:fs');
const path = require('node:path');
const { giveWay, liveRun } = require('./active.js');

const outside = new Map();

function readOutside(file) {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats && { content: stats.isFile() ? fs.readFileSync(file) : undefined };
  } catch {
    return giveWay('it loads a file that cannot be read');
  }
}

const isInNode = (file) => file.startsWith(liveRun().disk.root + path.sep);

/** `{ content }` for a file, with none for a folder. A content that is the same is the same object. */
function entryAt(file) {
  const { disk } = liveRun();
  if (isInNode(file)) return disk.get(file.slice(disk.root.length + 1).replaceAll(path.sep, '/'));
  if (!outside.has(file)) outside.set(file, readOutside(file));
  return outside.get(file);
}

/** Remembers what `make` gives for a file for as long as its content is in use. */
function byContent(make) {
  const cache = new WeakMap();
  return (file) => {
    const { content } = entryAt(file);
    if (!cache.has(content)) cache.set(content, new Map());
    const made = cache.get(content);
    if (!made.has(file)) made.set(file, make(content.toString(), file));
    return made.get(file);
  };
}

const parseManifest = byContent((text) => {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, '')) ?? {};
  } catch {
    return giveWay('it has a package.json that is not JSON');
  }
});

function manifestIn(folder) {
  const file = folder + path.sep + 'package.json';
  return entryAt(file)?.content && parseManifest(file);
}

/** The package.json that governs a file, with its folder. */
function scopeOf(file) {
  const { root } = liveRun().disk;
  for (
    let folder = path.dirname(file);
    path.basename(folder) !== 'node_modules';
    folder = path.dirname(folder)
  ) {
    const manifest = manifestIn(folder);
    if (manifest || folder === root || folder === path.dirname(folder)) return manifest ?? {};
  }
  return {};
}

const isEsModule = (file) =>
  file.endsWith('.mjs') || (file.endsWith('.js') && scopeOf(file).type === 'module');

/** Node looks packages up on the real disk, which knows nothing of the run's files. */
function checkPackageRequest(request, importer) {
  if (!isInNode(importer)) return;
  for (
    let folder = path.dirname(importer);
    isInNode(folder + path.sep);
    folder = path.dirname(folder)
  ) {
    if (entryAt(`${folder}${path.sep}node_modules`)) giveWay('it has packages in its state');
  }
  const { name, exports } = scopeOf(importer);
  const isOwn = exports !== undefined && `${request}/`.startsWith(`${name}/`);
  if (request.startsWith('#') || isOwn) giveWay('it imports through its own package.json');
}

module.exports = {
  entryAt,
  byContent,
  manifestIn,
  scopeOf,
  isEsModule,
  isInNode,
  checkPackageRequest,
};
