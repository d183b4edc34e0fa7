// The NPL and control channels. hpcore gives them packet sockets, which Node cannot create, so the
// library's reads and writes on those descriptors are served here, one packet at a time.
const fs = require('node:fs');
const { ask, plan, tell } = require('./link.js');
const { wrap } = require('./patch.js');
const { outside, schedule, time } = require('./scheduler.js');
const { captureSite, hostFor } = require('./sites.js');

const PACKET_MS = 0.01;
const { nplFd, controlFd } = plan;
const packets = [];
/** `site` is where the contract began to listen. */
const channel = { site: undefined, isClosed: false, aroundDelivery: (deliver) => deliver() };
let reader;

function deliver() {
  const { buffer, offset, length, callback } = reader;
  reader = undefined;
  const size = packets.shift().copy(buffer, offset, 0, length);
  channel.aroundDelivery(() => callback(null, size, buffer));
}

function exchange(until) {
  const { messages } = ask({ type: 'wait', until });
  for (const { sender, data, sentAt } of messages) {
    const waitedMs = Math.max(0, sentAt - time.shared);
    time.now += waitedMs;
    time.shared += waitedMs;
    packets.push(Buffer.from(sender), Buffer.from(data, 'base64'));
  }
  update();
  return messages.length > 0;
}

function update() {
  const isReading = reader !== undefined && !channel.isClosed;
  outside.exchange = isReading && packets.length === 0 ? exchange : undefined;
  if (isReading && packets.length > 0) schedule({ run: deliver, isExpendable: true }, PACKET_MS);
}

function listen() {
  if (channel.site) return;
  channel.site = captureSite();
  hostFor('npl-order', channel.site);
  tell({ type: 'listening', frames: channel.site.frames });
}

wrap(fs, 'createReadStream', (create, [, options]) => {
  if (nplFd === undefined || options?.fd !== nplFd) return create();
  listen();
  const stream = create();
  wrap(stream, 'destroy', (destroy) => {
    channel.isClosed = true;
    update();
    return destroy();
  });
  return stream;
});

wrap(fs, 'read', (read, args) => {
  const [fd, buffer, offset, length] = args;
  if (nplFd === undefined || fd !== nplFd) return read();
  listen();
  reader = { buffer, offset, length, callback: args.at(-1) };
  return update();
});

for (const name of ['write', 'writeSync']) {
  wrap(fs, name, (write, args) => {
    const [fd, payload] = args;
    if (fd === undefined || (fd !== nplFd && fd !== controlFd)) return write();
    const bytes = Buffer.from(payload);
    const type = fd === nplFd ? 'npl' : 'control';
    tell({ type, data: bytes.toString('base64'), sentAt: time.shared });
    if (name === 'writeSync') return bytes.length;
    const run = () => args.at(-1)(null, bytes.length, payload);
    return schedule({ run, isExpendable: true }, 0);
  });
}

module.exports = { channel };
