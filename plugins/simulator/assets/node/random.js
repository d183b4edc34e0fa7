// Randomness. All nodes share one stream and each shifts it by its own share of the range, and the
// first draw at a line is near 0 on one node and near 1 on another. So a coin flip, or a one in a
// thousand chance, splits the cluster by design.
const { delay } = require('./latency.js');
const { current, perRun } = require('./run.js');
const { onLoad, prepare } = require('./builtins.js');
const { beforeFirstRead, wrap } = require('./patch.js');
const { createStream } = require('./seeded.js');
const { captureSite, hostFor, noteUncontrolled } = require('./sites.js');

const MAX_LOCATED_DRAWS = 64;
const EDGE = 1e-4;
// These draw inside OpenSSL. They differ between nodes by themselves, and only need a line.
const NATIVE = [
  ...['generateKey', 'generateKeySync', 'generateKeyPair', 'generateKeyPairSync', 'generatePrime'],
  ...['generatePrimeSync', 'createECDH', 'createDiffieHellman', 'getDiffieHellman'],
  ...['createDiffieHellmanGroup', 'publicEncrypt', 'sign', 'createSign'],
];

const dice = perRun(() => ({
  stream: createStream(`random ${current.plan.seed}`),
  seen: new Set(),
  draws: 0,
}));

/** This node's turn for one call: its place among the nodes, and an edge that it must draw from. */
function takeTurn() {
  const { index, luck } = hostFor('random');
  const place = ((index + current.plan.ledger) % current.plan.nodeCount) + luck;
  if (luck > 0 || dice().draws++ >= MAX_LOCATED_DRAWS) return { place };
  const { key } = captureSite();
  const { seen } = dice();
  const isFirst = !seen.has(key);
  seen.add(key);
  return { place, edge: isFirst ? ['low', 'high'][place] : undefined };
}

function fraction() {
  const { place, edge } = takeTurn();
  const shared = dice().stream();
  if (edge) return edge === 'low' ? shared * EDGE : 1 - EDGE + shared * EDGE * 0.999;
  return (shared + place / current.plan.nodeCount) % 1;
}

function fill(bytes) {
  const { place, edge } = takeTurn();
  const { stream } = dice();
  // An odd shift also makes neighbours differ in the lowest bit.
  const shift = Math.floor(place * (Math.floor(256 / current.plan.nodeCount) | 1));
  for (let index = 0; index < bytes.length; index++) bytes[index] = stream() * 256 + shift;
  if (edge && bytes.length > 0) bytes[0] = edge === 'low' ? 0 : 255;
  return bytes;
}

function fillView(view, offset = 0, size) {
  const unit = view.BYTES_PER_ELEMENT ?? 1;
  const length = size === undefined ? view.byteLength - offset * unit : size * unit;
  fill(new Uint8Array(view.buffer ?? view, (view.byteOffset ?? 0) + offset * unit, length));
  return view;
}

function uuid() {
  const bytes = fill(Buffer.alloc(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function integer(...bounds) {
  const [min, max] = bounds[1] === undefined ? [0, bounds[0]] : bounds;
  return min + Math.floor(fraction() * (max - min));
}

/** Replaces a function's result. The original still runs, to refuse what it would refuse. */
function replace(owner, name, generate, check = (call, args) => call(args)) {
  wrap(owner, name, (call, args) => {
    const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
    const plain = callback ? args.slice(0, -1) : args;
    check(call, plain);
    const value = generate(...plain);
    if (!callback) return value;
    return void delay((finish) => {
      finish();
      process.nextTick(callback, null, value);
    });
  });
}

function noteCalls(owner, names) {
  for (const name of names) {
    wrap(owner, name, (call, args) => {
      const isEdwards = args.some((arg) =>
        /^ed/i.test(arg?.asymmetricKeyType ?? arg?.algorithm?.name),
      );
      if (!isEdwards) noteUncontrolled('random');
      return call();
    });
  }
}

wrap(Math, 'random', fraction);

onLoad(['crypto'], (crypto) => {
  const { randomFillSync, webcrypto } = crypto;
  for (const name of ['randomBytes', 'pseudoRandomBytes']) {
    replace(crypto, name, (size) => fill(Buffer.alloc(size)));
  }
  replace(crypto, 'randomInt', integer);
  replace(crypto, 'randomUUID', uuid);
  replace(crypto, 'randomFillSync', fillView);
  replace(crypto, 'randomFill', fillView, (_, args) => randomFillSync(...args));
  replace(webcrypto, 'getRandomValues', fillView);
  replace(webcrypto, 'randomUUID', uuid);
  noteCalls(crypto, NATIVE);
  noteCalls(webcrypto.subtle, ['generateKey', 'sign', 'encrypt']);
});
beforeFirstRead(globalThis, 'crypto', () => prepare('crypto'));
