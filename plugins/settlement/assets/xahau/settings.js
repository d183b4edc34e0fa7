const { decodeAddress } = require('../src/runtime/address');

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

/** Throws unless xahau/config.json is whole and sound. */
function checkSettings(settings) {
  for (const [name, [expected, isValid]] of Object.entries(RULES)) {
    if (!isValid(settings[name])) {
      throw new Error(`xahau/config.json: "${name}" must be ${expected}.`);
    }
  }
  const unknown = Object.keys(settings).find((name) => !Object.hasOwn(RULES, name));
  if (unknown !== undefined) throw new Error(`xahau/config.json: "${unknown}" is not a setting.`);
}

module.exports = { checkSettings };
