// `fs` as a contract sees it on HotPocket's file system, in its three styles.
const path = require('node:path');
const { varyOrder, varyStats } = require('./file-facts.js');
const { delay, delayPromise } = require('./latency.js');
const { current, perRun, platform } = require('./run.js');
const { onLoad, prepare } = require('./builtins.js');
const { beforeFirstRead, wrap } = require('./patch.js');
const { hostFor, noteUncontrolled, reportProblem, tracedSite } = require('./sites.js');

const words = (text) => text.split(' ');
const READS = words('access exists lstat open opendir readdir readFile readlink stat');
const OTHERS = words(
  'appendFile chmod close copyFile cp fchmod fdatasync fstat fsync ftruncate futimes link lutimes ' +
    'mkdir mkdtemp read readv rename rm rmdir statfs symlink truncate unlink utimes write writeFile writev',
);
const HANDLE_METHODS = {
  ...{ stat: 'fstat', sync: 'fsync', datasync: 'fdatasync', chmod: 'fchmod', utimes: 'futimes' },
  ...Object.fromEntries(
    words('appendFile read readFile readv truncate write writeFile writev').map((n) => [n, n]),
  ),
};
const UNCONTROLLED = { mkdtemp: 'random', statfs: 'host' };
const fs = platform.builtin('fs');
const { chmodSync } = fs;
const openPaths = perRun(() => new Map());
const privateFolder = () => path.dirname(current.plan.stateFolder);

function systemError(code, text, syscall, file) {
  const place = typeof file === 'string' ? ` '${file}'` : '';
  return Object.assign(new Error(`${code}: ${text}, ${syscall}${place}`), { code, syscall });
}

const refuseLink = () => {
  throw systemError('EPERM', 'operation not permitted', 'link');
};
const nothing = () => undefined;

// HotPocket's file system has no links and ignores times. Node's permission model refuses the
// calls on descriptors, which a real node allows.
const REPLACED = {
  ...{ link: refuseLink, symlink: refuseLink },
  ...{ utimes: nothing, lutimes: nothing, futimes: nothing, fsync: nothing, fdatasync: nothing },
  fchmod: (fd, mode) => chmodSync(openPaths().get(fd), mode),
};

const isInside = (folder, file) => file === folder || file.startsWith(folder + path.sep);

function resolve(target) {
  if (typeof target === 'number') return openPaths().get(target) ?? '';
  const name = target?.protocol === 'file:' ? decodeURIComponent(target.pathname) : String(target);
  return path.resolve(current.plan.stateFolder, name);
}

function isPrivate(target) {
  if (typeof target === 'number' && !openPaths().has(target)) return false;
  const file = resolve(target);
  return (
    isInside(privateFolder(), file) &&
    !isInside(current.plan.stateFolder, file) &&
    path.basename(file) !== 'patch.cfg'
  );
}

/** What one call needs before it starts and after it ends, whatever its style. */
function begin(name, target) {
  const site = tracedSite();
  if (site && READS.includes(name) && isPrivate(target)) hostFor('private-file', site);
  if (UNCONTROLLED[name]) noteUncontrolled(UNCONTROLLED[name]);
  return {
    result(value) {
      if (name === 'open') openPaths().set(value.fd ?? value, resolve(target));
      if (name === 'opendir') return varyOrder(value, site);
      if (!/^[fl]?stat$/.test(name)) return value;
      return varyStats(value, path.relative(current.plan.stateFolder, resolve(target)), site);
    },
    error(error) {
      if (error?.code !== 'ERR_ACCESS_DENIED') return error;
      const file = error.resource || resolve(target);
      if (!isInside(privateFolder(), path.resolve(file))) {
        reportProblem('blocked', `Access to ${file}, outside the node's folder, was blocked.`);
      }
      return systemError('EACCES', 'permission denied', name, target);
    },
  };
}

function callSync(name, call, args) {
  const operation = begin(name, args[0]);
  try {
    return operation.result(REPLACED[name] ? REPLACED[name](...args) : call());
  } catch (error) {
    const translated = operation.error(error);
    if (name === 'exists') return false;
    throw translated;
  }
}

// Nothing that is agreed is lost if such an operation never ends.
const delayOptions = (name, target) => ({ isExpendable: name === 'close' || isPrivate(target) });

function callWithCallback(name, call, args) {
  const callback = args.at(-1);
  if (typeof callback !== 'function' || args[0] === 0) return call();
  const operation = begin(name, args[0]);
  const start = (finish) => {
    const done = (error, value, ...rest) => {
      finish();
      if (name === 'exists') callback(error === true);
      else if (error) callback(operation.error(error));
      else callback(null, operation.result(value), ...rest);
    };
    try {
      if (REPLACED[name]) process.nextTick(done, null, REPLACED[name](...args));
      else call([...args.slice(0, -1), done]);
    } catch (error) {
      process.nextTick(done, error);
    }
  };
  return void delay(start, delayOptions(name, args[0]));
}

function callWithPromise(name, call, args) {
  // Node's own loader reads each imported module this way.
  if (/^file:.*\.[cm]?js$/.test(args[0]?.href)) return call();
  const operation = begin(name, args[0]);
  const work = () => (REPLACED[name] ? REPLACED[name](...args) : call());
  return delayPromise(work, delayOptions(name, args[0])).then(
    (value) => operation.result(name === 'open' ? wrapHandle(value) : value),
    (error) => Promise.reject(operation.error(error)),
  );
}

function wrapHandle(handle) {
  for (const [method, name] of Object.entries(HANDLE_METHODS)) {
    wrap(handle, method, (call, args) => callWithPromise(name, call, [handle.fd, ...args]));
  }
  return handle;
}

for (const name of [...READS, ...OTHERS]) {
  wrap(fs, name, (call, args) => callWithCallback(name, call, args));
  wrap(fs, `${name}Sync`, (call, args) => callSync(name, call, args));
}

onLoad(['fs/promises'], (promises) => {
  for (const name of [...READS, ...OTHERS]) {
    wrap(promises, name, (call, args) => callWithPromise(name, call, args));
  }
});
beforeFirstRead(fs, 'promises', () => prepare('fs/promises'));
