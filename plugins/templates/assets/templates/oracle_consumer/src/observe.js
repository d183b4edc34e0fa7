// What this one node sees. Nothing from here may reach the state, except through vote.js.
const fs = require('fs');
const { own } = require('./runtime/fields');

const MAX_REPLY_BYTES = 1024 * 1024;
const MAX_TEXT_LENGTH = 256;

async function download(url, timeoutMs) {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Files beside the state folder are private to a node. */
function readPrivateFile(file) {
  return fs.readFileSync(`../${file}`, 'utf8');
}

function isValue(value) {
  if (typeof value === 'string') return value.length <= MAX_TEXT_LENGTH;
  return typeof value === 'boolean' || Number.isFinite(value);
}

function pick(json, { path, decimals }) {
  let value = JSON.parse(json.trim());
  for (const step of path?.split('.') ?? []) value = own(value ?? {}, step);
  if (!isValue(value)) throw new Error(`no number, boolean or short text at "${path ?? ''}"`);
  if (decimals === undefined) return value;
  if (!/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(value) || !Number.isFinite(Number(value))) {
    throw new Error('the value is not a number');
  }
  // Through a number again, so that "-0.00" and "0.00" are the same vote.
  return Number(Number(value).toFixed(decimals)).toFixed(decimals);
}

/** The source's value, or null if this node cannot get one. */
async function observe(source, timeoutMs) {
  try {
    const json = source.url ? await download(source.url, timeoutMs) : readPrivateFile(source.file);
    return pick(json, source);
  } catch (error) {
    console.error(`No vote on "${source.key}": ${error.message}`);
    return null;
  }
}

module.exports = { isValue, observe };
