// HTTP requests in a run that may reach no host: they are refused, as in a process. Where a host is
// allowed, the run gives way before anything is sent.
const { prepare } = require('../node/builtins.js');
const { current, onEnd, perRun } = require('../node/run.js');
const { noteUncontrolled } = require('../node/sites.js');
const { giveWay } = require('./active.js');
const { partly, pick } = require('./stand-in.js');

const FETCH_OPTIONS = ['method', 'headers', 'body', 'signal'];
/** fetch refuses some ports up to this one by itself, with no attempt to connect. */
const LAST_BAD_PORT = 10_080;
const { URL } = globalThis;

const sockets = perRun(() => []);
// A socket's own timeout runs on the real clock, and must not outlive the run.
onEnd(() => sockets().forEach((socket) => socket.destroy()));

/** A socket that sandbox.js reports and fails. */
function refusedSocket({ host, port }) {
  prepare('net');
  const socket = new (require('node:net').Socket)();
  sockets().push(socket);
  return socket.connect({ host, port });
}

const isOffline = () => current.plan.allowedHosts.length === 0;
const isUrl = (value) => typeof value === 'string' || value instanceof URL;

/** The model of `http` or of `https`. */
function httpModule(name) {
  const real = require(`node:${name}`);
  const defaultPort = name === 'https' ? 443 : 80;
  const caller =
    (method) =>
    (...args) => {
      const url = isUrl(args[0]) ? [args.shift()] : [];
      const options = typeof args[0] === 'object' ? args.shift() : {};
      if (!isOffline() || options?.agent || options?.socketPath || options?.createConnection)
        giveWay(`it uses ${name}.${method}`);
      return real[method](
        ...url,
        { defaultPort, ...options, agent: undefined, createConnection: refusedSocket },
        ...args,
      );
    };
  return partly(name, real, {
    ...pick(real, ['METHODS', 'STATUS_CODES']),
    request: caller('request'),
    get: caller('get'),
  });
}

async function failToFetch(target, { signal }) {
  // By then the caller awaits this, and so its line is on the stack.
  await undefined;
  await new Promise((_, reject) => {
    refusedSocket(target).on('error', (cause) => reject(new TypeError('fetch failed', { cause })));
    signal?.addEventListener('abort', () => reject(signal.reason));
  });
}

function fetch(target, options = {}) {
  const { protocol, hostname, port, username } =
    isUrl(target) && URL.canParse(target) ? new URL(target) : {};
  const defaultPort = { 'http:': 80, 'https:': 443 }[protocol];
  const isUsual =
    defaultPort &&
    !username &&
    (port === '' || port > LAST_BAD_PORT) &&
    Object.keys(options).every((key) => FETCH_OPTIONS.includes(key)) &&
    (options.body === undefined || /^(?:POST|PUT|PATCH)$/i.test(options.method)) &&
    !options.signal?.aborted;
  if (!isOffline() || !isUsual) giveWay('it uses fetch');
  noteUncontrolled('network');
  return failToFetch(
    { host: hostname.replace(/^\[|\]$/g, ''), port: port || defaultPort },
    options,
  );
}

module.exports = { httpModule, fetch };
