// Whether a host can be leased, read the same way wherever a host is judged.
const YES = /^(true|t|yes|y|on|active|flagged)$/;
const NO = /^(false|f|no|n|off|inactive)$/;
const NUMBER = /^-?\d+(\.\d*)?$/;

// A host beats once a moment, and is active if it did so in this moment or the last.
const LAPSED_AFTER_SECONDS = 2 * 3600;

/** A yes or no as lists and spreadsheets write it: 0 for no, and undefined if it is neither. */
export function readFlag(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value === 'boolean') return Number(value);
  const word = typeof value === 'string' && value.length <= 64 ? value.trim().toLowerCase() : '';
  if (YES.test(word)) return 1;
  if (NO.test(word)) return 0;
  return NUMBER.test(word) ? Number(word) : undefined;
}

export interface Heartbeat {
  /** Unix seconds. */
  lastHeartbeatIndex?: number;
  /** Unix milliseconds. */
  lastHeartbeatTime?: number;
}

/** In seconds. Infinity for a heartbeat of 0, by which the registry says that there has been none. */
export function heartbeatAge({
  lastHeartbeatIndex,
  lastHeartbeatTime,
}: Heartbeat): number | undefined {
  if (lastHeartbeatIndex === undefined && lastHeartbeatTime === undefined) return undefined;
  const lastMs = Math.max((lastHeartbeatIndex ?? 0) * 1000, lastHeartbeatTime ?? 0);
  return lastMs === 0 ? Infinity : Math.max(0, Math.floor((Date.now() - lastMs) / 1000));
}

/** True if the host is inactive whatever an index says, and whatever reputation it has kept. */
export const hasLapsed = (host: Heartbeat): boolean =>
  (heartbeatAge(host) ?? 0) > LAPSED_AFTER_SECONDS;
