const { decodeAddress } = require('../src/runtime/address');
const { ensure } = require('../src/runtime/errors');

const isWhole = (least, most) => (value) =>
  Number.isInteger(value) && value >= least && value <= most;
const orNull = (isValid) => (value) => value === null || isValid(value);
const isHttpUrl = (value) => typeof value === 'string' && /^https?:\/\/./.test(value);

function isClassicAddress(value) {
  return typeof value === 'string' && value.startsWith('r') && Boolean(decodeAddress(value));
}

const RULES = {
  version: ['1', (value) => value === 1],
  account: ["the cluster account's r-address", isClassicAddress],
  networkId: ['21337 (mainnet), 21338 (testnet) or another id', isWhole(1025, 2 ** 32 - 1)],
  servers: [
    'a list of http or https URLs',
    (value) => Array.isArray(value) && value.length > 0 && value.every(isHttpUrl),
  ],
  quorum: ['null, or a number of nodes', orNull(isWhole(1, 32))],
  maxFeeDrops: ['a number from 10 to 100000000', isWhole(10, 100_000_000)],
  startLedger: ['null, or a ledger index', orNull(isWhole(1, 2 ** 31 - 1))],
  expiryLedgers: ['a number from 4 to 1000', isWhole(4, 1000)],
  pollEveryRounds: ['a number from 1 to 1000', isWhole(1, 1000)],
  serverTimeoutMs: ['a number from 1 to 30000', isWhole(1, 30_000)],
  stepTimeoutMs: ['a number from 10 to 10000', isWhole(10, 10_000)],
};

/** Throws unless xahau/config.json is whole and sound. A read request shows the reason. */
function checkSettings(settings) {
  const need = (isMet, problem) => ensure(isMet, 'bad-config', `xahau/config.json: ${problem}.`);
  for (const [name, [expected, isValid]] of Object.entries(RULES)) {
    need(isValid(settings[name]), `"${name}" must be ${expected}`);
  }
  for (const name of Object.keys(settings)) {
    need(Object.hasOwn(RULES, name), `"${name}" is not a setting`);
  }
}

module.exports = { checkSettings };
