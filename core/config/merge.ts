export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Later layers win. Objects merge field by field; lists and scalars are replaced. */
export function mergeLayers(...layers: readonly object[]): Record<string, unknown> {
  const merged = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value === undefined) continue;
    const earlier = merged.get(key);
    merged.set(key, isRecord(value) ? mergeLayers(isRecord(earlier) ? earlier : {}, value) : value);
  }
  return Object.fromEntries(merged);
}
