// Sockets to a served host. Node's own HTTP client, and libraries such as ws, run on them unchanged.
const { brokenConnection, Call, isServed } = require('./outside.js');
const { perRun } = require('./run.js');
const { cancel } = require('./scheduler.js');

const { URL, urlToHttpOptions } = require('node:url');

const sockets = perRun(() => ({ count: 0 }));

function openSocket(url) {
  const call = new Call(url);
  const id = ++sockets().count;
  let idle;
  let isEnded = false;
  const finish = () => isEnded || ((isEnded = true), socket.push(null));
  const send = (chunks, done) =>
    call.ask({ socket: { id, data: Buffer.concat(chunks).toString('base64') } }, (answer) => {
      if (answer.fault) return socket.destroy(brokenConnection());
      socket.setTimeout(socket.timeout);
      if (answer.data && !isEnded) socket.push(Buffer.from(answer.data, 'base64'));
      done();
      return answer.isClosed && finish();
    });
  const socket = new (require('node:stream').Duplex)({
    allowHalfOpen: false,
    read() {},
    writev: (parts, done) =>
      send(
        parts.map(({ chunk }) => chunk),
        done,
      ),
    final: (done) => (finish(), done()),
    destroy: (error, done) => (call.cancel(), done(error)),
  });
  const same = () => socket;
  Object.assign(socket, { setNoDelay: same, setKeepAlive: same, ref: same, unref: same });
  socket.destroySoon = () => socket.end(() => socket.destroy());
  socket.setTimeout = (ms, listener) => {
    cancel(idle);
    socket.timeout = ms;
    if (listener) socket.once('timeout', listener);
    if (ms > 0 && !socket.destroyed) idle = call.after(ms, () => socket.emit('timeout'));
    return socket;
  };
  call.after(0, () => {
    socket.emit('connect');
    if (url.protocol === 'https:') socket.emit('secureConnect');
  });
  return socket;
}

function urlOf(protocol, { hostname, host, port }) {
  const name = String(hostname || host || 'localhost');
  const text = `${protocol}//${/:.*:/.test(name) && name[0] !== '[' ? `[${name}]` : name}`;
  const whole = port ? `${text}:${port}` : text;
  return URL.canParse(whole) ? new URL(whole) : undefined;
}

const connector = (protocol, event) => (args) => {
  const [first, second] = args;
  const options =
    typeof first === 'object' ? first : { port: first, host: typeof second === 'string' && second };
  const url = options?.port && !options.path && urlOf(protocol, options);
  if (!url || !isServed(url, true)) return undefined;
  const socket = openSocket(url);
  if (options.timeout) socket.setTimeout(options.timeout);
  return typeof args.at(-1) === 'function' ? socket.once(event, args.at(-1)) : socket;
};

const requester = (protocol) => (args) => {
  const parts = args.filter((arg) => typeof arg !== 'function');
  if (typeof parts[0] === 'string' && !URL.canParse(parts[0])) return undefined;
  const isUrl = (part) => typeof part === 'string' || part instanceof URL;
  const options = Object.assign(
    {},
    ...parts.map((part) => (isUrl(part) ? urlToHttpOptions(new URL(part)) : part)),
  );
  const url = !options.socketPath && urlOf(protocol, options);
  const isUpgrade = Object.keys(options.headers ?? {}).some((name) => /^upgrade$/i.test(name));
  const isSameProtocol = (options.protocol ?? protocol) === protocol;
  if (!url || !isSameProtocol || !isServed(url, isUpgrade)) return undefined;
  const socket = openSocket(url);
  const { ClientRequest } = require('node:_http_client');
  const defaultPort = protocol === 'https:' ? 443 : 80;
  const own = { protocol: 'http:', defaultPort, agent: undefined, createConnection: () => socket };
  if (options.timeout) socket.setTimeout(options.timeout);
  return new ClientRequest(
    { ...options, ...own },
    args.find((arg) => typeof arg === 'function'),
  );
};

const web = (request) => ({ request, get: (args) => request(args)?.end() });
const plain = connector('http:', 'connect');

/** By module and function. Each gives nothing if the host is not served. */
const SERVED_CALLS = {
  http: web(requester('http:')),
  https: web(requester('https:')),
  net: { connect: plain, createConnection: plain },
  tls: { connect: connector('https:', 'secureConnect') },
};

module.exports = { SERVED_CALLS };
