// Where code comes from: the run's own disk inside the node's folder, and the real one for packages.
const fs = require('node:fs');
const path = require('node:path');
const { giveWay, liveRun } = require('./active.js');

const MAX_REMEMBERED = 10_000;
const outside = new Map();
/** The run's own files that the answer being worked out depends on. */
let lookedAt;

const identityOf = (entry) => entry && (entry.content ?? 'folder');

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
  if (isInNode(file)) {
    const name = file.slice(disk.root.length + 1).replaceAll(path.sep, '/');
    const entry = disk.get(name);
    lookedAt?.push({ name, found: identityOf(entry) });
    return entry;
  }
  if (!outside.has(file)) outside.set(file, readOutside(file));
  return outside.get(file);
}

/** Remembers what `make` gives for a file and a text, until a file that it looked for is not as it was. */
function byFilesSeen(make) {
  const cache = new Map();
  return (file, text) => {
    const { disk } = liveRun();
    const known = cache.get(file)?.get(text);
    const holds = ({ name, found }) => identityOf(disk.get(name)) === found;
    if (known?.looks.every(holds)) return known.made;
    const looks = (lookedAt = []);
    try {
      const made = make(file, text);
      // A contract may make up a name in every round.
      if (cache.size >= MAX_REMEMBERED || cache.get(file)?.size >= MAX_REMEMBERED) cache.clear();
      if (!cache.has(file)) cache.set(file, new Map());
      cache.get(file).set(text, { looks, made });
      return made;
    } finally {
      lookedAt = undefined;
    }
  };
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
  byFilesSeen,
  manifestIn,
  scopeOf,
  isEsModule,
  isInNode,
  checkPackageRequest,
};
