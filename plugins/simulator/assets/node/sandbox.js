// Refuses the network, child processes and threads, and says so. This guards against accidents:
// code that wants to get past it can.
const { onLoad, prepare } = require('./builtins.js');
const { beforeFirstRead, wrap, wrapClass } = require('./patch.js');
const { current } = require('./run.js');
const { loop } = require('./scheduler.js');
const { noteUncontrolled, reportProblem } = require('./sites.js');

const SPAWNERS = ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync'];
const NET_USERS = ['net', 'http', 'https', 'http2', 'tls'];

function refusal(what, advice = '') {
  reportProblem('blocked', `${what} was blocked.${advice}`);
  return Object.assign(new Error(`${what} was blocked by the simulator.`), { code: 'EACCES' });
}

const refuse = (what) => () => {
  throw refusal(what);
};

const isAllowed = (host, port) =>
  current.plan.allowedHosts.some(
    (allowed) =>
      allowed.host === String(host).toLowerCase() &&
      (port === undefined || (allowed.port ?? port) === port),
  );

function targetOf(args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  if (typeof first === 'object' && first !== null) return first;
  if (Number.isNaN(Number(first))) return { path: first };
  return { port: first, host: typeof second === 'string' ? second : undefined };
}

function connect(call, args, socket) {
  const { path, host: given, port } = targetOf(args);
  const host = given || 'localhost';
  if (path || !isAllowed(host, Number(port))) {
    const advice = path ? '' : ` To allow it, pass --allow-host ${host}:${port}.`;
    const error = refusal(`A connection to ${path || `${host}:${port}`}`, advice);
    socket.connecting = true;
    setImmediate(() => socket.destroy(error));
    return socket;
  }
  noteUncontrolled('network');
  loop().openSockets++;
  socket.once('close', () => loop().openSockets--);
  return call();
}

onLoad(NET_USERS, (net) => {
  wrap(net.Socket.prototype, 'connect', connect);
  wrap(net.Server.prototype, 'listen', refuse('Listening on a port'));
});

// These use `net` without asking for it. A request connects when its line has left the stack.
for (const name of ['WebSocket', 'EventSource']) {
  beforeFirstRead(globalThis, name, () => prepare('net'));
}
wrap(globalThis, 'fetch', (call) => {
  prepare('net');
  noteUncontrolled('network');
  return call();
});

function guardLookups(owner, fail) {
  for (const name of Object.getOwnPropertyNames(owner)) {
    if (!/^(?:lookup|resolve|reverse)/.test(name)) continue;
    wrap(owner, name, (call, args) => {
      if (!isAllowed(args[0])) return fail(refusal(`A DNS query for ${args[0]}`), args.at(-1));
      noteUncontrolled('network');
      return call();
    });
  }
}

onLoad(['dns', 'dns/promises'], (dns) => {
  for (const owner of [dns, dns.Resolver.prototype]) {
    guardLookups(owner, (error, callback) => process.nextTick(callback, error));
  }
  for (const owner of [dns.promises, dns.promises.Resolver.prototype]) {
    guardLookups(owner, (error) => Promise.reject(error));
  }
});

onLoad(['dgram'], ({ Socket }) => {
  for (const name of ['bind', 'connect', 'send']) wrap(Socket.prototype, name, refuse('UDP'));
});

onLoad(['child_process'], (module) => {
  // Plain functions, so that util.promisify cannot reach the originals.
  for (const name of SPAWNERS) module[name] = refuse('A child process');
});

onLoad(['worker_threads'], (module) => wrapClass(module, 'Worker', refuse('A worker thread')));
