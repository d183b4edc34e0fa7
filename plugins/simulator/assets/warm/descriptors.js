// The synchronous calls on descriptors: open files, and what hpcore hands to a contract.
const { giveWay, liveRun } = require('./active.js');
const { EMPTY, MAX_BYTES, fail } = require('./disk.js');

const MAX_OPEN_FILES = 200;
const MAX_OUTPUT_BYTES = 4 * 2 ** 20;
const FLAGS = /^(?:r|[wa]x?)\+?$/;

const unusual = (call) => giveWay(`it calls fs.${call} in an unusual way`);
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

/** A run's first descriptors. Sockets collect what is written to them. */
function createDescriptors({ stdin, inputs, plan, userCount, firstUserFd }) {
  const source = (content) => ({ entry: { content }, position: 0, canRead: true });
  const log = { written: [] };
  return new Map([
    [0, source(Buffer.from(stdin))],
    [1, log],
    [2, log],
    [plan.inputFd, source(Buffer.from(inputs, 'base64'))],
    ...Array.from({ length: userCount }, (_, index) => [firstUserFd + index, { written: [] }]),
  ]);
}

function descriptor(fd, need) {
  const found = liveRun().descriptors.get(fd);
  return found?.[need] ? found : giveWay('it uses a descriptor in a way that may fail');
}

function checkEncoding(encoding, call) {
  if (encoding != null && !(typeof encoding === 'string' && Buffer.isEncoding(encoding)))
    unusual(call);
  return encoding ?? undefined;
}

function toBytes(data, encoding, call) {
  if (typeof data === 'string') return Buffer.from(data, checkEncoding(encoding, call));
  if (!ArrayBuffer.isView(data)) unusual(call);
  return Buffer.from(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

function open(file, flags, mode) {
  const run = liveRun();
  const { disk, descriptors } = run;
  const how = flags ?? 'r';
  if (typeof how !== 'string' || !FLAGS.test(how) || descriptors.size > MAX_OPEN_FILES)
    unusual('open');
  const name = disk.nameOf(file);
  if (file.endsWith('/')) unusual('open');
  const call = ['open', file];
  const canWrite = how !== 'r';
  if (canWrite) disk.checkWritable(name);
  if (how[0] === 'r') disk.find(name, call);
  else disk.checkParent(name, call);
  const found = disk.get(name);
  if (found && how.includes('x')) fail('EEXIST', call);
  if (found && !found.content && canWrite) fail('EISDIR', call);
  const entry = found ? disk.own(name) : disk.create(name, mode ?? 0o666, false);
  if (how[0] === 'w') disk.change(entry, { content: EMPTY });
  const canRead = how[0] === 'r' || how.includes('+');
  descriptors.set(run.nextFd, {
    entry,
    position: 0,
    canRead,
    canWrite,
    appends: how[0] === 'a',
    isFile: true,
  });
  return run.nextFd++;
}

/** The next bytes, or those at `position`. They are not the caller's to change. */
function take(fd, length, position) {
  const file = descriptor(fd, 'canRead');
  const { content } = file.entry;
  if (!content) fail('EISDIR', ['read']);
  const start = position ?? file.position;
  const bytes = content.subarray(start, start + length);
  if (position == null) file.position += bytes.length;
  return bytes;
}

function read(fd, buffer, offset, length, position) {
  if (!(buffer instanceof Uint8Array)) unusual('read');
  if (offset === undefined || typeof offset === 'object') {
    ({ offset = 0, length = buffer.length - offset, position } = offset ?? {});
  }
  const at = position === -1 ? null : position;
  if (![offset, length, at ?? 0].every(isCount) || offset + length > buffer.length) unusual('read');
  return length === 0 ? 0 : take(fd, length, at).copy(buffer, offset);
}

function resized(content, size) {
  if (size > MAX_BYTES) giveWay('it writes a file of more than 16 MiB');
  return Buffer.concat([content, EMPTY], size);
}

function put(fd, bytes, position) {
  const run = liveRun();
  const socket = run.descriptors.get(fd)?.written;
  if (socket && position == null) {
    if ((run.outputBytes += bytes.length) > MAX_OUTPUT_BYTES)
      giveWay('it gives megabytes of output');
    socket.push(bytes);
    return bytes.length;
  }
  const file = descriptor(fd, 'canWrite');
  if (!isCount(position ?? 0)) unusual('write');
  if (bytes.length === 0) return 0;
  const old = file.entry.content;
  const start = file.appends ? old.length : (position ?? file.position);
  const content = resized(old, Math.max(old.length, start + bytes.length));
  bytes.copy(content, start);
  run.disk.change(file.entry, { content });
  if (position == null) file.position = start + bytes.length;
  return bytes.length;
}

function write(fd, data, ...rest) {
  if (typeof data === 'string') return put(fd, toBytes(data, rest[1], 'write'), rest[0]);
  const bytes = toBytes(data, undefined, 'write');
  const offset = rest[0] ?? 0;
  const length = rest[1] ?? bytes.length - offset;
  if (!isCount(offset) || !isCount(length) || offset + length > bytes.length) unusual('write');
  return put(fd, bytes.subarray(offset, offset + length), rest[2]);
}

function writev(fd, views, position) {
  if (!Array.isArray(views) || !views.every(ArrayBuffer.isView)) unusual('writev');
  return put(fd, Buffer.concat(views.map((view) => toBytes(view))), position);
}

function ftruncate(fd, size = 0) {
  const { entry } = descriptor(fd, 'canWrite');
  if (!isCount(size)) unusual('truncate');
  liveRun().disk.change(entry, { content: resized(entry.content, size) });
}

function close(fd) {
  const { descriptors, plan } = liveRun();
  if (fd === plan.nplFd && fd !== undefined) return;
  descriptor(fd, 'isFile');
  descriptors.delete(fd);
}

module.exports = {
  calls: { open, read, write, writev, ftruncate, close },
  ...{ checkEncoding, createDescriptors, descriptor, put, take, toBytes, unusual },
};
