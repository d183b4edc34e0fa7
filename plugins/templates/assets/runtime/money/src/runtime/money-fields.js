const { decodeAddress } = require('./address');
const { check, integer, isPublicKey, publicKey } = require('./fields');

const MAX_DROPS = 10n ** 17n;
const ADDRESS = 'a Xahau address (r... or X...) with a valid checksum';

/** Gives a BigInt. A number past 2^53 is refused: it lost digits before it got here. */
function drops(value, name) {
  const digits = Number.isSafeInteger(value) ? String(value) : value;
  const amount = typeof digits === 'string' && /^\d{1,18}$/.test(digits) ? BigInt(digits) : 0n;
  const expected = `whole drops from 1 to ${MAX_DROPS}, best sent as a string`;
  check(amount >= 1n && amount <= MAX_DROPS, name, expected);
  return amount;
}

function address(value, name) {
  check(typeof value === 'string' && decodeAddress(value.trim()), name, ADDRESS);
  return value.trim();
}

/** An address, which is paid on Xahau, or a user's public key, whose balance is credited. */
function payee(value, name) {
  if (isPublicKey(value)) return publicKey(value, name);
  const isAddress = typeof value === 'string' && decodeAddress(value.trim());
  check(isAddress, name, `${ADDRESS}, or a HotPocket public key`);
  return value.trim();
}

function txHash(value, name) {
  const isValid = typeof value === 'string' && /^[0-9a-f]{64}$/i.test(value.trim());
  check(isValid, name, 'a transaction hash of 64 hex digits');
  return value.trim().toUpperCase();
}

const destinationTag = integer(0, 0xffffffff);

module.exports = { address, destinationTag, drops, MAX_DROPS, payee, txHash };
