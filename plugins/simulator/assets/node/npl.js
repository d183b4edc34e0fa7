// The NPL and control channels. hpcore gives them packet sockets, which Node cannot create, so the
// library's reads and writes on those descriptors are served here, one packet at a time.
const { wrap } = require('./patch.js');
const { current, perRun, platform, tell } = require('./run.js');
const { loop, pass, schedule } = require('./scheduler.js');
const { captureSite, hostFor } = require('./sites.js');

const PACKET_MS = 0.01;
const fs = platform.builtin('fs');
/** `site` is where the contract began to listen. */
const channel = perRun(() => ({
  site: undefined,
  isClosed: false,
  packets: [],
  reader: undefined,
}));
const delivery = { around: (deliver) => deliver() };

const isNpl = (fd) => fd !== undefined && fd === current.plan.nplFd;

function deliver() {
  const state = channel();
  const { buffer, offset, length, callback } = state.reader;
  state.reader = undefined;
  const size = state.packets.shift().copy(buffer, offset, 0, length);
  delivery.around(() => callback(null, size, buffer));
}

function exchange(until, otherwise) {
  platform.wait(until, (messages) => {
    for (const { sender, data, sentAt } of messages) {
      pass(Math.max(0, sentAt - loop().time.shared));
      channel().packets.push(Buffer.from(sender), Buffer.from(data, 'base64'));
    }
    update();
    if (messages.length === 0) otherwise();
  });
}

function update() {
  const { reader, isClosed, packets } = channel();
  const isReading = reader !== undefined && !isClosed;
  loop().exchange = isReading && packets.length === 0 ? exchange : undefined;
  if (isReading && packets.length > 0) schedule({ run: deliver, isExpendable: true }, PACKET_MS);
}

function listen() {
  if (channel().site) return;
  const site = (channel().site = captureSite());
  hostFor('npl-order', site);
  tell({ type: 'listening', frames: site.frames });
}

wrap(fs, 'createReadStream', (create, [, options]) => {
  if (!isNpl(options?.fd)) return create();
  listen();
  const stream = create();
  wrap(stream, 'destroy', (destroy) => {
    channel().isClosed = true;
    update();
    return destroy();
  });
  return stream;
});

wrap(fs, 'read', (read, args) => {
  const [fd, buffer, offset, length] = args;
  if (!isNpl(fd)) return read();
  listen();
  channel().reader = { buffer, offset, length, callback: args.at(-1) };
  return update();
});

for (const name of ['write', 'writeSync']) {
  wrap(fs, name, (write, args) => {
    const [fd, payload] = args;
    if (!isNpl(fd) && fd !== current.plan.controlFd) return write();
    const bytes = Buffer.from(payload);
    const type = isNpl(fd) ? 'npl' : 'control';
    tell({ type, data: bytes.toString('base64'), sentAt: loop().time.shared });
    if (name === 'writeSync') return bytes.length;
    const run = () => args.at(-1)(null, bytes.length, payload);
    return schedule({ run, isExpendable: true }, 0);
  });
}

module.exports = { channel, delivery };
