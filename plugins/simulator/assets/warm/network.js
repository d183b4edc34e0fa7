// The network. A served host is answered by the simulator. Other HTTP requests are refused as in a
// process, or, where a host is allowed, make the run give way before anything is sent.
const { prepare } = require('../node/builtins.js');
const { current, onEnd, perRun } = require('../node/run.js');
const { servedFetch } = require('../node/served-fetch.js');
const { SERVED_CALLS } = require('../node/served-sockets.js');
const { noteUncontrolled } = require('../node/sites.js');
const { giveWay } = require('./active.js');
const { partly, pick } = require('./stand-in.js');

const FETCH_OPTIONS = ['method', 'headers', 'body', 'signal'];
/** fetch refuses these by itself, with no attempt to connect, and many below 1024. */
const BAD_PORTS =
  /^(?:\d{1,3}|1719|172[03]|2049|3659|4045|4190|506[01]|6000|6566|666[5-9]|6679|6697|10080)$/;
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

function refuseRequest(name, method, given) {
  const args = [...given];
  const url = isUrl(args[0]) ? [args.shift()] : [];
  const options = typeof args[0] === 'object' ? args.shift() : {};
  const isUsual = !(options?.agent || options?.socketPath || options?.createConnection);
  if (!name.startsWith('http') || !isOffline() || !isUsual) giveWay(`it uses ${name}.${method}`);
  const defaultPort = name === 'https' ? 443 : 80;
  const own = { defaultPort, ...options, agent: undefined, createConnection: refusedSocket };
  return require(`node:${name}`)[method](...url, own, ...args);
}

/** The model of `http`, `https`, `net` or `tls`, or undefined for any other name. */
function networkModule(name) {
  if (!Object.hasOwn(SERVED_CALLS, name)) return undefined;
  const real = require(`node:${name}`);
  const calls = Object.entries(SERVED_CALLS[name]).map(([method, serve]) => [
    method,
    (...args) => serve(args) ?? refuseRequest(name, method, args),
  ]);
  return partly(name, real, {
    ...pick(real, ['METHODS', 'STATUS_CODES']),
    ...Object.fromEntries(calls),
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

function refuseFetch(target, options = {}) {
  const { protocol, hostname, port, username } =
    isUrl(target) && URL.canParse(target) ? new URL(target) : {};
  const defaultPort = { 'http:': 80, 'https:': 443 }[protocol];
  const isUsual =
    defaultPort &&
    !username &&
    !BAD_PORTS.test(port) &&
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

const fetch = (...args) => servedFetch(args) ?? refuseFetch(...args);

module.exports = { networkModule, fetch };
