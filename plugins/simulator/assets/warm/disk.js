// One node's folder, in memory. It knows the usual calls and their usual errors; for all else it
// gives way to a real file system.
const path = require('node:path');
const { getSystemErrorMap } = require('node:util');
const { giveWay } = require('./active.js');

const MAX_BYTES = 16 * 2 ** 20;
const MAX_NAME_BYTES = 255;
const MAX_CHANGES = 5000;
const ROOT = { mode: 0o755 };
const EMPTY = Buffer.alloc(0);
const UMASK = process.umask();
const ERRORS = new Map(
  [...getSystemErrorMap()].map(([errno, [code, text]]) => [code, { errno, text }]),
);

/** Throws as Node does. `call` is the system call and its paths. */
function fail(code, [syscall, file, dest]) {
  const { errno, text } = ERRORS.get(code);
  const places = [file, dest]
    .flatMap((each) => (each === undefined ? [] : `'${each}'`))
    .join(' -> ');
  const error = new Error(`${code}: ${text}, ${syscall} ${places}`.trimEnd());
  throw Object.assign(
    error,
    { errno, code, syscall },
    file !== undefined && { path: file },
    dest !== undefined && { dest },
  );
}

const parentOf = (name) => name.slice(0, Math.max(0, name.lastIndexOf('/')));

/**
 * Names are relative to the node's folder. An entry is `{ mode, content }`, with no content for a
 * folder. Runs share entries and contents, so a run changes only its own copy of an entry.
 */
class Disk {
  #changed = new Set();
  #own = new WeakSet();
  #dirty = new WeakSet();
  #writtenBytes = 0;

  constructor(entries, stateFolder, isReadonly) {
    this.entries = entries;
    this.stateFolder = stateFolder;
    this.root = path.dirname(stateFolder);
    this.isReadonly = isReadonly;
  }

  /** The name for a path that the contract gave. */
  nameOf(file) {
    if (typeof file !== 'string' || file === '' || file.includes('\0') || !file.isWellFormed())
      giveWay('it gives fs a path that is not plain text');
    const absolute = path.resolve(this.stateFolder, file);
    if (absolute !== this.root && !absolute.startsWith(this.root + path.sep))
      giveWay("it uses a file outside the node's folder");
    const name = absolute.slice(this.root.length + 1).replaceAll(path.sep, '/');
    // The system walks through "a/../b", "a/." and "a/", where path.resolve only shortens them.
    const walks = /[^./][^/]*\/+\.\.(?:\/|$)|[^./]\/+\.?$/.test(file);
    const isLong = Buffer.byteLength(name) > MAX_NAME_BYTES;
    if (isLong || (walks && !this.#walksFolders(file))) giveWay('it gives fs an unusual path');
    return name;
  }

  #walksFolders(file) {
    return [...file.matchAll(/\/+(?=\.{1,2}(?:\/|$)|$)/g)].every(({ index }) => {
      const name = path.relative(this.root, path.resolve(this.stateFolder, file.slice(0, index)));
      const entry = this.get(name);
      return entry && !entry.content;
    });
  }

  get(name) {
    return name === '' ? ROOT : this.entries.get(name);
  }

  /** The entry, which must exist. */
  find(name, call) {
    return this.get(name) ?? (this.checkParent(name, call), fail('ENOENT', call));
  }

  checkParent(name, call) {
    if (this.find(parentOf(name), call).content) fail('ENOTDIR', call);
  }

  /** Node's permission model refuses a read request's writes before it looks at the file. */
  checkWritable(name) {
    if (!this.isReadonly) return;
    const error = new Error('Access to this API has been restricted');
    throw Object.assign(error, { code: 'ERR_ACCESS_DENIED', resource: path.join(this.root, name) });
  }

  namesUnder(name) {
    const prefix = name === '' ? '' : `${name}/`;
    return [...this.entries.keys()].filter((each) => each.startsWith(prefix));
  }

  /** This run's own copy, which descriptors can hold and change. */
  own(name) {
    const entry = this.entries.get(name);
    // Whether such a file may be used depends on who runs the simulator.
    if (!entry || (entry.mode & 0o600) !== 0o600)
      giveWay('it uses a file that its owner may not write');
    if (this.#own.has(entry)) return entry;
    const copy = { mode: entry.mode, content: entry.content };
    this.#own.add(copy);
    this.entries.set(name, copy);
    this.#changed.add(name);
    return copy;
  }

  change(entry, fields) {
    this.#writtenBytes += Math.max(0, (fields.content?.length ?? 0) - (entry.content?.length ?? 0));
    if (this.#writtenBytes > MAX_BYTES) giveWay('it writes more than 16 MiB in a round');
    this.#dirty.add(Object.assign(entry, fields));
  }

  create(name, mode, isFolder) {
    const needed = isFolder ? 0o700 : 0o600;
    if (!Number.isInteger(mode) || (mode & ~0o777) !== 0 || (mode & needed) !== needed)
      giveWay('it creates a file with an unusual mode');
    return this.#put(name, { mode: mode & ~UMASK, content: isFolder ? undefined : EMPTY });
  }

  remove(name) {
    if (name === '' || name === 'state') giveWay('it removes or moves the state folder');
    this.entries.delete(name);
    this.#changed.add(name);
  }

  move(from, to) {
    for (const name of [from, ...this.namesUnder(from)]) {
      const entry = this.own(name);
      this.remove(name);
      this.#put(to + name.slice(from.length), entry);
    }
  }

  #put(name, entry) {
    if (this.#changed.add(name).size > MAX_CHANGES)
      giveWay('it changes thousands of files in a round');
    this.#own.add(entry);
    this.#dirty.add(entry);
    this.entries.set(name, entry);
    return entry;
  }

  /** `[name]` for what is gone, `[name, mode]` for a folder, `[name, mode, base64]` for a file. */
  changes() {
    return [...this.#changed].flatMap((name) => {
      const entry = this.entries.get(name);
      if (!entry) return [[name]];
      if (!this.#dirty.has(entry)) return [];
      return [[name, entry.mode, ...(entry.content ? [entry.content.toString('base64')] : [])]];
    });
  }
}

/** The entries after changes in the form that `Disk.changes` gives. */
function withChanges(entries, changes) {
  const next = new Map(entries);
  for (const [name, mode, base64] of changes) {
    if (mode === undefined) next.delete(name);
    else
      next.set(name, {
        mode,
        content: base64 === undefined ? undefined : Buffer.from(base64, 'base64'),
      });
  }
  return next;
}

module.exports = { Disk, EMPTY, MAX_BYTES, fail, parentOf, withChanges };
