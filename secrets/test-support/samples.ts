import { createHash, createPrivateKey } from 'node:crypto';
import { entropyToMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english';
import { encodeAccountID, encodeSeed } from 'ripple-address-codec';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

function generator(seed) {
  let drawn = 0;
  const bytes = (outputLength) =>
    createHash('shake256', { outputLength }).update(`${seed}/${drawn++}`).digest();
  return {
    bytes,
    hex: (length) => bytes(length).toString('hex'),
    text: (length) => [...bytes(length)].map((byte) => LETTERS[byte % LETTERS.length]).join(''),
  };
}

function secretNumbers(entropy) {
  return Array.from({ length: 8 }, (_, place) => {
    const value = entropy.readUInt16BE(place * 2);
    return `${String(value).padStart(5, '0')}${(value * (place * 2 + 1)) % 9}`;
  }).join(' ');
}

function pem(entropy) {
  const key = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), entropy]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({
    format: 'pem',
    type: 'pkcs8',
  });
}

/** A made-up secret of each kind: `secret` must not come out, and `text` is how one is written. */
export function secretsFrom(seed) {
  const { bytes, hex, text } = generator(seed);
  const sample = (secret, write = () => secret) => ({ secret, text: write(secret) });
  const pemKey = pem(bytes(32));
  const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return {
    seed: sample(encodeSeed(bytes(16), 'secp256k1')),
    edSeed: sample(encodeSeed(bytes(16), 'ed25519')),
    secretNumbers: sample(secretNumbers(bytes(16))),
    hotPocketKey: sample(hex(32), (key) => `ed${key}${hex(32)}`),
    evmKey: sample(hex(32), (key) => `DEPLOYER_PRIVATE_KEY=0x${key}`),
    phrase: sample(entropyToMnemonic(bytes(16), wordlist)),
    longPhrase: sample(entropyToMnemonic(bytes(32), wordlist)),
    pem: sample(pemKey.split('\n')[1].slice(22), () => pemKey),
    password: sample(`${text(13)}7`, (password) => `password: "${password}"`),
    apiKey: sample(hex(16), (key) => `apiKey = '${key}'`),
    npmToken: sample(`${text(31)}4`, (token) => `//registry.example/:_authToken=${token}`),
    bearer: sample(`${text(39)}2`, (token) => `Authorization: Bearer ${token}`),
    github: sample(text(36), (token) => `ghp_${token}`),
    jwt: sample(text(43), (mac) => `${base64({ alg: 'HS256' })}.${base64({ sub: 'a' })}.${mac}`),
    urlPassword: sample(text(14), (password) => `https://bob:${password}@xahau.example/`),
    urlQuery: sample(text(24), (key) => `https://xahau.example/?apikey=${key}`),
    urlPath: sample(hex(16), (key) => `https://xahau.example/v3/${key}`),
  };
}

/** What looks like a secret and is none. */
export function publicValuesFrom(seed) {
  const { bytes, hex } = generator(`public ${seed}`);
  return {
    xahauAddress: encodeAccountID(bytes(20)),
    xahauHash: hex(32).toUpperCase(),
    xahauPublicKey: `ED${hex(32).toUpperCase()}`,
    hotPocketPublicKey: `ed${hex(32)}`,
    ledgerHash: hex(32),
    signature: hex(64),
    evmAddress: `0x${hex(20)}`,
    evmHash: `0x${hex(32)}`,
    calldata: `0xa9059cbb${hex(64)}`,
    bytecode: `0x6080${hex(400)}`,
  };
}

/** The first stretch of `secret` that stands in `text`: a part is a leak too. */
export function leakOf(secret, text) {
  const width = Math.min(secret.length, secret.includes(' ') ? 24 : 12);
  const folded = text.toLowerCase();
  for (let at = 0; at + width <= secret.length; at++) {
    const part = secret.slice(at, at + width);
    if (folded.includes(part.toLowerCase())) return part;
  }
  return undefined;
}
