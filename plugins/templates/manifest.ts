import { isRecord } from '../../core/index.js';

/** Two package.json texts as one. Of a script or a package that both name, the later is kept. */
export function mergeManifests(earlier = '{}', later = '{}'): string {
  const merged = JSON.parse(earlier) as Record<string, unknown>;
  for (const [key, value] of Object.entries(JSON.parse(later) as object)) {
    const old = merged[key];
    merged[key] = isRecord(old) && isRecord(value) ? { ...old, ...value } : value;
  }
  return `${JSON.stringify(merged, null, 2)}\n`;
}
