import { ensure } from '../errors.js';
import { decodeAddress } from '../money/address.js';

const [MAINNET, TESTNET] = [21337, 21338];

/** The content of xahau/config.json. */
export interface Settings {
  account: string;
  networkId: number;
  servers: string[];
  quorum: number | null;
  maxFeeDrops: number;
  /** The guardrail's LIM and DST. */
  maxPayoutDrops?: string | null;
  onlyPayee?: string | null;
  startLedger: number | null;
  expiryLedgers: number;
  pollEveryRounds: number;
  serverTimeoutMs: number;
}

type Test = (value: unknown) => boolean;

function isWhole(least: number, most: number): Test {
  return (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
}

function orNull(isValid: Test): Test {
  return (value) => value === null || value === undefined || isValid(value);
}

const isHttpUrl: Test = (value) =>
  typeof value === 'string' && /^https?:\/\/./.test(value) && URL.canParse(value);
const isAddress: Test = (value) => decodeAddress(value)?.destination === value && !!value;
const isDrops: Test = (value) => /^\d{1,20}$/.test(String(value));

const RULES: Record<string, [expected: string, isValid: Test]> = {
  version: ['1', (value) => value === 1],
  account: ["the cluster account's r-address", isAddress],
  networkId: ['21337 (mainnet), 21338 (testnet) or another id', isWhole(1025, 2 ** 32 - 1)],
  servers: [
    'a list of http or https URLs',
    (value) => Array.isArray(value) && value.length > 0 && value.every(isHttpUrl),
  ],
  quorum: ['null, or a number of nodes', orNull(isWhole(1, 32))],
  maxFeeDrops: ['a number from 10 to 100000000', isWhole(10, 100_000_000)],
  maxPayoutDrops: ['null, or whole drops', orNull(isDrops)],
  onlyPayee: ['null, or an r-address', orNull(isAddress)],
  startLedger: ['null, or a ledger index', orNull(isWhole(1, 2 ** 31 - 1))],
  expiryLedgers: ['a number from 10 to 1000', isWhole(10, 1000)],
  pollEveryRounds: ['a number from 1 to 1000', isWhole(1, 1000)],
  serverTimeoutMs: ['a number from 1 to 30000', isWhole(1, 30_000)],
};

const isLoopback = (url: string): boolean =>
  /^(127(\.\d+){3}|localhost\.?|\[::1\])$/.test(new URL(url).hostname);

/** Two URLs of one host are one witness. Only on this machine does a port tell servers apart. */
function hostOf(url: string): string {
  const { hostname, port } = new URL(url);
  return isLoopback(url) ? `:${port}` : hostname.replace(/\.$/, '');
}

export function distinctServers({ servers }: Pick<Settings, 'servers'>): string[] {
  const hosts = servers.map(hostOf);
  return servers.filter((url, at) => hosts.indexOf(hostOf(url)) === at);
}

/** Each step of a round asks, and an address is slow to check. */
const wellFormed = new WeakSet<Settings>();

/** Throws unless settlement is safe to run with these. A read request shows the reason. */
export function checkSettings(settings: Settings, admin: string | undefined): void {
  const need = (isMet: unknown, problem: string): void =>
    ensure(isMet, 'bad-config', `xahau/config.json: ${problem}.`);
  if (!wellFormed.has(settings)) {
    const given = new Map(Object.entries(settings));
    for (const [name, [expected, isValid]] of Object.entries(RULES)) {
      need(isValid(given.get(name)), `"${name}" must be ${expected}`);
    }
    for (const name of given.keys()) need(Object.hasOwn(RULES, name), `"${name}" is not a setting`);
    wellFormed.add(settings);
  }
  // Servers must be on this network, and a signature is good on no other. Any other may hold value.
  const { networkId, servers } = settings;
  if (networkId === TESTNET || (networkId !== MAINNET && servers.every(isLoopback))) return;
  need(distinctServers(settings).length > 1, 'off testnet, "servers" must name two hosts or more');
  need(admin, 'any network but testnet needs an "admin" in src/config.json');
}
