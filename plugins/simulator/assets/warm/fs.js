// `fs` in its three styles and its streams, all made from the synchronous calls.
const real = require('node:fs');
const { fileURLToPath } = require('node:url');
const { OVER } = require('./active.js');
const { unusual } = require('./descriptors.js');
const models = require('./fs-calls.js');
const { setImmediate } = require('./immediates.js');
const { partly, pick } = require('./stand-in.js');

/** Their callbacks get the caller's buffer after the count. */
const TRANSFERS = ['read', 'write', 'writev'];
const ON_DESCRIPTORS = [...TRANSFERS, 'close', 'fstat', 'ftruncate'];

const toPath = (value) =>
  value?.protocol === 'file:' && value.href ? fileURLToPath(value) : value;

/** An error that is not the file system's own is a case that the model did not foresee. */
const checked =
  (name) =>
  (...args) => {
    try {
      return models[name](...args.map(toPath));
    } catch (error) {
      if (error === OVER || error.syscall || error.code === 'ERR_ACCESS_DENIED') throw error;
      return unusual(name);
    }
  };
const names = Object.keys(models);
const calls = Object.fromEntries(names.map((name) => [name, checked(name)]));

/** The work is done at once. Its end is told in a later turn of the event loop. */
function later(name, args, done) {
  try {
    setImmediate(done, null, calls[name](...args));
  } catch (error) {
    if (error === OVER) throw error;
    setImmediate(done, error);
  }
}

function withCallback(name) {
  const call = (...args) => {
    const callback = args.pop();
    if (typeof callback !== 'function') unusual(name);
    later(name, args, (error, value) => {
      if (name === 'exists') callback(value);
      else if (error) callback(error);
      else callback(null, value, ...(TRANSFERS.includes(name) ? [args[1]] : []));
    });
  };
  // What util.promisify looks for.
  for (const key of Object.getOwnPropertySymbols(real[name])) {
    call[key] =
      name === 'exists' ? (file) => new Promise((done) => fs.exists(file, done)) : real[name][key];
  }
  return call;
}

const promised = (name, args) =>
  new Promise((resolve, reject) => {
    later(name, args, (error, value) => (error ? reject(error) : resolve(value)));
  });

function createHandle(fd) {
  const on =
    (name) =>
    (...args) =>
      promised(name, [handle.fd, ...args]);
  const counted =
    (name, count, field) =>
    async (data, ...rest) => ({
      [count]: await on(name)(data, ...rest),
      [field]: data,
    });
  const others = [
    'readv',
    'readLines',
    'readableWebStream',
    'createReadStream',
    'createWriteStream',
    'chown',
    'on',
  ];
  const handle = {
    fd,
    ...Object.fromEntries(others.map((name) => [name, () => unusual(`FileHandle.${name}`)])),
    // files.js puts its own in the place of these.
    ...Object.fromEntries(
      ['sync', 'datasync', 'chmod', 'utimes'].map((name) => [name, () => unusual(name)]),
    ),
    ...{ readFile: on('readFile'), writeFile: on('writeFile'), appendFile: on('writeFile') },
    ...{ stat: on('fstat'), truncate: on('ftruncate') },
    read: counted('read', 'bytesRead', 'buffer'),
    write: counted('write', 'bytesWritten', 'buffer'),
    writev: counted('writev', 'bytesWritten', 'buffers'),
    async close() {
      if (handle.fd === -1) return;
      const closed = on('close')();
      handle.fd = -1;
      await closed;
    },
  };
  return Object.assign(handle, Symbol.asyncDispose && { [Symbol.asyncDispose]: handle.close });
}

/** Node's own streams, over this `fs`. */
const streamer = (name) => (file, given) => {
  const options = typeof given === 'string' ? { encoding: given } : { ...given };
  if (options.fs || typeof options.fd === 'object') unusual(name);
  return real[name](file, { ...options, fs });
};

const promises = partly('fs.promises', real.promises, {
  constants: real.constants,
  ...Object.fromEntries(
    names
      .filter((name) => !ON_DESCRIPTORS.includes(name) && name !== 'exists')
      .map((name) => [
        name,
        (...args) => (typeof args[0] === 'number' ? unusual(name) : promised(name, args)),
      ]),
  ),
  open: (...args) => promised('open', args).then(createHandle),
});

const fs = partly('fs', real, {
  ...pick(real, ['constants', 'Dirent', 'Stats', 'F_OK', 'R_OK', 'W_OK', 'X_OK']),
  ...Object.fromEntries(names.map((name) => [`${name}Sync`, calls[name]])),
  ...Object.fromEntries(names.map((name) => [name, withCallback(name)])),
  createReadStream: streamer('createReadStream'),
  createWriteStream: streamer('createWriteStream'),
  promises,
});

module.exports = { fs, promises };
