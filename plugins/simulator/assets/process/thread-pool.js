// Hashing and compression run in Node's thread pool, and end in any order, as file operations do.
const { delay, delayPromise } = require('../node/latency.js');
const { onLoad } = require('../node/builtins.js');
const { wrap } = require('../node/patch.js');

const CRYPTO = ['pbkdf2', 'scrypt', 'hkdf', 'sign', 'verify', 'generateKey', 'generateKeyPair'];
const SUBTLE = ['digest', 'sign', 'verify', 'encrypt', 'decrypt', 'deriveBits'];
const ZLIB = [
  ...['gzip', 'gunzip', 'unzip', 'deflate', 'inflate', 'deflateRaw', 'inflateRaw'],
  ...['brotliCompress', 'brotliDecompress'],
];

/** The work starts at once, so that bad arguments throw as usual. Only its end takes a turn. */
function endInTurn(call, args) {
  const callback = args.at(-1);
  if (typeof callback !== 'function') return call();
  let end;
  const ended = new Promise((resolve) => (end = (...result) => resolve(result)));
  call([...args.slice(0, -1), end]);
  return void delay((finish) =>
    ended.then((result) => {
      finish();
      process.nextTick(callback, ...result);
    }),
  );
}

function settleInTurn(call) {
  const result = call();
  result.catch(() => undefined);
  return delayPromise(() => result);
}

onLoad(['crypto'], (crypto) => {
  for (const name of CRYPTO) wrap(crypto, name, endInTurn);
  for (const name of SUBTLE) wrap(crypto.webcrypto.subtle, name, settleInTurn);
});
onLoad(['zlib'], (zlib) => ZLIB.forEach((name) => wrap(zlib, name, endInTurn)));
