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
const CORES = [2, 16, 1, 8, 4];

/** Its multiples fill a range evenly. */
const GOLDEN_RATIO = 0.618_034;
const DAY_MS = 86_400_000;
const span = (days: number, hours: number): number => days * DAY_MS + hours * 3_661_000;
const LONG_AGO_MS = -span(800, 0);

/** Each limit that a contract may test for is crossed by one of these, from above or below. */
const EXTREMES: Partial<Host>[] = [
  {
    ...{ skewMs: span(397, 1), clockStepMs: 250, fileTimeMs: LONG_AGO_MS, activeOnMs: LONG_AGO_MS },
    ...{ cores: 1, freeMb: 2, load: 90, usageScale: 200, uptimeSeconds: 9 },
  },
  {
    ...{ skewMs: -span(403, 14), clockStepMs: 0.05, fileTimeMs: span(397, 1), activeOnMs: 0 },
    ...{ cores: 128, freeMb: 250_000, load: 0, usageScale: 0.1, uptimeSeconds: 9e7 },
  },
  { skewMs: span(7304, 5), clockStepMs: 61_000, startUpMs: 20_000 },
];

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
  /** How far the times of its files are ahead of the ledger's timestamp. */
  fileTimeMs: number;
  /** Moves its share of the random range, by this fraction of a share. */
  luck: number;
  uptimeSeconds: number;
  cores: number;
  freeMb: number;
  load: number;
  /** Multiplies the memory and CPU time that its processes report. */
  usageScale: number;
  /** When it last heard from its peers, counted from the ledger's timestamp. */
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
    const skewMs = pick(SKEWS_MS, index) + (noise.readUInt8(2) % 4) * 20 + index;
    const cores = pick(CORES, index);
    return {
      ...pair,
      index,
      hostname,
      installPath: `${pick(INSTALL_ROOTS, index)}/${hostname}`,
      pid: 1000 + noise.readUInt16BE(0) * 20 + index,
      timeZone: pick(TIME_ZONES, index),
      locale: pick(LOCALES, index),
      skewMs,
      fileTimeMs: skewMs,
      luck: 0,
      clockStepMs: pick(CLOCK_STEPS_MS, index),
      startUpMs: 30 + index * 41 + noise.readUInt16BE(3) / 65_536,
      uptimeSeconds: 3600 + index * 400_001 + noise.readUInt16BE(5) * 2,
      cores,
      freeMb: cores ** 2 * 100,
      load: 0.05 + index * 4.3,
      usageScale: index + 1,
      activeOnMs: pick(SKEWS_MS, index) * 2 + index,
    };
  });
}

/** The same node in another time zone and locale. Each `turn` gives other ones. */
export function relocate(host: Host, turn: number): Host {
  return {
    ...host,
    timeZone: pick(TIME_ZONES.slice(3), turn),
    locale: pick(LOCALES.slice(3), turn),
  };
}

/** The same node relocated, with a clock that is years out, on a starved or an idle machine. */
export function makeExtreme(host: Host, turn: number): Host {
  const extreme = { ...relocate(host, turn), ...pick(EXTREMES, turn) };
  return {
    ...extreme,
    // Later turns reach the other days of the week and hours of the day.
    skewMs: extreme.skewMs + span(1, 3) * Math.floor(turn / EXTREMES.length),
    hostname: `host-${sha256(`${host.hostname} ${turn}`).toString('hex', 0, 4)}`,
    luck: (0.5 + turn * GOLDEN_RATIO) % 1,
  };
}
