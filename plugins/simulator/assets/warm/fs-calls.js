// The synchronous calls of `fs`, over the run's disk.
const { Dirent, Stats, constants } = require('node:fs');
const { giveWay, liveRun } = require('./active.js');
const {
  calls,
  checkEncoding,
  descriptor,
  put,
  take,
  toBytes,
  unusual,
} = require('./descriptors.js');
const { fail, parentOf } = require('./disk.js');

const { open, close, ftruncate } = calls;

/** The options as an object. One that is not among the known ones gives way. */
function optionsOf(call, given, known) {
  const options =
    typeof given === 'string' && known.includes('encoding') ? { encoding: given } : (given ?? {});
  const isKnown = ([key, value]) => value === undefined || known.includes(key);
  if (typeof options !== 'object' || !Object.entries(options).every(isKnown)) unusual(call);
  checkEncoding(options.encoding, call);
  return options;
}

function locate(file) {
  const { disk } = liveRun();
  return { disk, name: disk.nameOf(file) };
}

function locateToWrite(file) {
  const place = locate(file);
  place.disk.checkWritable(place.name);
  return place;
}

function withFile(file, flags, mode, use) {
  if (typeof file === 'number') return use(file);
  const fd = open(file, flags, mode);
  try {
    return use(fd);
  } finally {
    close(fd);
  }
}

function readFile(file, given) {
  const { encoding, flag } = optionsOf('readFile', given, ['encoding', 'flag']);
  const bytes = withFile(file, flag, undefined, (fd) => take(fd, Infinity));
  return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
}

const writer = (call, usualFlag) => (file, data, given) => {
  const { encoding, flag, mode } = optionsOf(call, given, ['encoding', 'flag', 'mode', 'flush']);
  const bytes = toBytes(data, encoding, call);
  withFile(file, flag ?? usualFlag, mode, (fd) => put(fd, bytes));
};

/** The fields that differ between hosts are set by file-facts.js. */
function statsOf({ mode, content }) {
  const stats = Object.assign(Object.create(Stats.prototype), {
    ...{ dev: 0, mode: mode | (content ? constants.S_IFREG : constants.S_IFDIR), nlink: 1, uid: 0 },
    ...{ gid: 0, rdev: 0, blksize: 0, ino: 0, size: content?.length ?? 0, blocks: 0 },
    ...{ atimeMs: 0, mtimeMs: 0, ctimeMs: 0, birthtimeMs: 0 },
  });
  const get = () => giveWay('it counts the links to a folder');
  return content ? stats : Object.defineProperty(stats, 'nlink', { get });
}

const statter = (call) => (file, given) => {
  const { throwIfNoEntry = true } = optionsOf(call, given, ['throwIfNoEntry']);
  const { disk, name } = locate(file);
  if (!throwIfNoEntry && !disk.get(name)) return undefined;
  return statsOf(disk.find(name, [call, file]));
};

function fstat(fd, given) {
  optionsOf('fstat', given, []);
  return statsOf(descriptor(fd, 'isFile').entry);
}

function exists(file) {
  const { disk, name } = locate(file);
  return disk.get(name) !== undefined;
}

function access(file, mode = constants.F_OK) {
  const { disk, name } = locate(file);
  if (mode !== constants.F_OK && mode !== constants.R_OK) unusual('access');
  disk.find(name, ['access', file]);
  if (mode !== constants.F_OK) disk.own(name);
}

function direntOf(folder, name, { content }) {
  const type = content ? constants.UV_DIRENT_FILE : constants.UV_DIRENT_DIR;
  return new Dirent(name, type, folder);
}

function readdir(folder, given) {
  const { withFileTypes, encoding } = optionsOf('readdir', given, ['withFileTypes', 'encoding']);
  if (!/^utf-?8$/.test(encoding ?? 'utf8')) unusual('readdir');
  const { disk, name } = locate(folder);
  if (disk.find(name, ['scandir', folder]).content) fail('ENOTDIR', ['scandir', folder]);
  const start = name === '' ? 0 : name.length + 1;
  return disk
    .namesUnder(name)
    .filter((each) => parentOf(each) === name)
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .map((each) =>
      withFileTypes ? direntOf(folder, each.slice(start), disk.get(each)) : each.slice(start),
    );
}

function mkdir(folder, given) {
  const options = typeof given === 'number' ? { mode: given } : given;
  const { recursive = false, mode = 0o777 } = optionsOf('mkdir', options, ['recursive', 'mode']);
  const { disk, name } = locateToWrite(folder);
  const call = ['mkdir', folder];
  const found = disk.get(name);
  if (found && (found.content || !recursive)) fail('EEXIST', call);
  if (found) return undefined;
  let first = name;
  while (recursive && !disk.get(parentOf(first))) first = parentOf(first);
  disk.checkParent(first, call);
  for (let each = name; each.length >= first.length; each = parentOf(each))
    disk.create(each, mode, true);
  if (!recursive) return undefined;
  // The first folder that was made, spelt as it was given.
  const rest = name.slice(first.length);
  return folder.endsWith(rest) ? folder.slice(0, folder.length - rest.length) : unusual('mkdir');
}

function unlink(file) {
  const { disk, name } = locateToWrite(file);
  if (!disk.find(name, ['unlink', file]).content) unusual('unlink');
  disk.remove(name);
}

function rmdir(folder, given) {
  optionsOf('rmdir', given, []);
  const { disk, name } = locateToWrite(folder);
  const call = ['rmdir', folder];
  if (folder.endsWith('.')) unusual('rmdir');
  if (disk.find(name, call).content) fail('ENOTDIR', call);
  if (disk.namesUnder(name).length > 0) fail('ENOTEMPTY', call);
  disk.remove(name);
}

function rm(file, given) {
  const { force, recursive } = optionsOf('rm', given, ['force', 'recursive']);
  const { disk, name } = locate(file);
  const found = disk.get(name);
  const isRefused = found
    ? !found.content && !recursive
    : !force || !exists(`${disk.root}/${parentOf(name)}`);
  // Its errors change from one version of Node to the next.
  if (disk.isReadonly || isRefused || file.endsWith('.') || disk.get(parentOf(name)).content)
    unusual('rm');
  if (found) for (const each of [name, ...disk.namesUnder(name)]) disk.remove(each);
}

function rename(from, to) {
  const { disk, name } = locateToWrite(from);
  const target = disk.nameOf(to);
  const call = ['rename', from, to];
  if (from.endsWith('.') || to.endsWith('.')) unusual('rename');
  for (const each of [name, target]) disk.checkParent(each, call);
  const source = disk.find(name, call);
  const replaced = disk.get(target);
  if (name === target) return;
  if ((replaced && !(replaced.content && source.content)) || target.startsWith(`${name}/`))
    unusual('rename');
  disk.move(name, target);
}

function copyFile(from, to, mode) {
  const { disk, name: target } = locateToWrite(to);
  const name = disk.nameOf(from);
  const call = ['copyfile', from, to];
  disk.find(name, call);
  disk.checkParent(target, call);
  const source = disk.own(name);
  const entry = disk.get(target) ? disk.own(target) : disk.create(target, 0o666, false);
  if (mode || !source.content || !entry.content) unusual('copyFile');
  disk.change(entry, { mode: source.mode, content: source.content });
}

function chmod(file, mode) {
  const { disk, name } = locateToWrite(file);
  const { content } = disk.find(name, ['chmod', file]);
  if (!Number.isInteger(mode) || (mode & ~0o777) !== 0 || (!content && mode < 0o700))
    unusual('chmod');
  disk.change(disk.own(name), { mode });
}

module.exports = {
  ...calls,
  ...{ readFile, writeFile: writer('writeFile', 'w'), appendFile: writer('appendFile', 'a') },
  ...{ stat: statter('stat'), lstat: statter('lstat'), fstat, exists, access, readdir },
  ...{ mkdir, unlink, rmdir, rm, rename, copyFile, chmod },
  truncate: (file, size) => withFile(file, 'r+', undefined, (fd) => ftruncate(fd, size)),
};
