import { deriveKeys, sha256, type KeyPair } from '../scenario/keys.js';

// The first three are far enough apart to differ in date, hour and minute at any moment.
const TIME_ZONES = [
  ...['UTC', 'Pacific/Chatham', 'Pacific/Pago_Pago', 'Asia/Kathmandu', 'America/Los_Angeles'],
  ...['Europe/Berlin', 'America/St_Johns', 'Asia/Tokyo'],
];
// Swedish sorts ä after z, and Turkish has a dotless i.
const LOCALES = ['en-US', 'sv-SE', 'tr-TR', 'de-DE', 'ar-EG', 'ja-JP', 'hi-IN'];
const SKEWS_MS = [100, 2900, 1700, 600, 2300, 1200];
const CLOCK_STEPS_MS = [0.05, 3.1, 1.3];
const INSTALL_ROOTS = ['home', 'var/lib/sashimono', 'srv/evernode/instances/by-id'];
/** A year, a month, a day, an hour, a minute and a second. */
const FAR_AHEAD_MS = (((397 * 24 + 1) * 60 + 1) * 60 + 1) * 1000;
const SLOW_CLOCK_STEP_MS = 250;

/** All that makes one node unlike the others. The code in assets/node applies it. */
export interface Host extends KeyPair {
  /** Picks its disk latency, directory order, share of the random range and machine facts. */
  index: number;
  hostname: string;
  installPath: string;
  pid: number;
  timeZone: string;
  locale: string;
  /** How far its clock is ahead of the ledger's timestamp. */
  skewMs: number;
  /** How far its clock moves between two readings. */
  clockStepMs: number;
  startUpMs: number;
  uptimeSeconds: number;
  /** How long ago it last heard from its peers. */
  activeOnMs: number;
}

const pick = <Item>(items: readonly Item[], index: number): Item =>
  items[index % items.length] as Item;

/** In the order of their keys, which is the order of the UNL. */
export function createHosts(count: number, seed: number): Host[] {
  const keys = Array.from({ length: count }, (_, index) => deriveKeys(`node/${seed}/${index}`));
  keys.sort((a, b) => (a.publicKey < b.publicKey ? -1 : 1));
  const turn = (((seed - 1) % count) + count) % count;
  return keys.map((pair, position) => {
    const index = (position + turn) % count;
    const noise = sha256(pair.privateKey);
    const hostname = `host-${noise.toString('hex', 0, 2 + index)}`;
    return {
      ...pair,
      index,
      hostname,
      installPath: `${pick(INSTALL_ROOTS, index)}/${hostname}`,
      pid: 1000 + noise.readUInt16BE(0) * 20 + index,
      timeZone: pick(TIME_ZONES, index),
      locale: pick(LOCALES, index),
      skewMs: pick(SKEWS_MS, index) + (noise.readUInt8(2) % 4) * 20 + index,
      clockStepMs: pick(CLOCK_STEPS_MS, index),
      startUpMs: 30 + index * 41 + noise.readUInt16BE(3) / 65_536,
      uptimeSeconds: 3600 + index * 400_001 + noise.readUInt16BE(5) * 2,
      activeOnMs: pick(SKEWS_MS, index) * 2 + index,
    };
  });
}

/** The same node in another place, and if asked far in the future on a slow machine. */
export function displace(host: Host, turn: number, movesClock: boolean): Host {
  return {
    ...host,
    timeZone: pick(TIME_ZONES.slice(3), turn),
    locale: pick(LOCALES.slice(3), turn),
    ...(movesClock && { skewMs: FAR_AHEAD_MS, clockStepMs: SLOW_CLOCK_STEP_MS }),
  };
}
