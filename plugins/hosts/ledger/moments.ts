/** How a network counts time. All times are Unix seconds. */
export interface Moments {
  base: number;
  numberAtBase: number;
  size: number;
  heartbeatFrequency: number;
}

export const nowSeconds = (): number => Math.floor(Date.now() / 1000);

export const startOfMoment = ({ base, numberAtBase, size }: Moments, number: number): number =>
  base + (number - numberAtBase) * size;

/** The registry's own rule, by which a dead host stays active for one to two moments. */
export function isActive(moments: Moments, lastHeartbeat: number, now = nowSeconds()): boolean {
  const { base, size, heartbeatFrequency } = moments;
  const start = base + Math.floor((now - base) / size) * size;
  return lastHeartbeat > 0 && lastHeartbeat >= start - heartbeatFrequency * size;
}
