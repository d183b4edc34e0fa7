import { isRecord } from '../config/merge.js';
import { clip, editDistance, plainName } from '../text.js';

const MIN_ABBREVIATION = 4;

function isNearMiss(given: string, field: string): boolean {
  if (given.length >= MIN_ABBREVIATION && field.startsWith(given)) return true;
  const slips = Math.min(2, Math.floor(field.length / 4));
  return Math.abs(given.length - field.length) <= slips && editDistance(given, field) <= slips;
}

/**
 * An unknown argument is dropped, so a misspelt one would leave its default in force unseen. This
 * reads `clusterSize` as `cluster_size`, and names as a problem what is only close to a field.
 */
export function matchArgumentNames(
  args: unknown,
  fields: readonly string[],
): { args: unknown; problem?: string } {
  if (!isRecord(args)) return { args };
  let renamed = args;
  for (const key of Object.keys(args)) {
    if (fields.includes(key) || args[key] == null) continue;
    const given = plainName(key);
    const absent = fields.filter((field) => renamed[field] == null);
    const [same, twin] = absent.filter((field) => plainName(field) === given);
    if (same !== undefined && twin === undefined) {
      const { [key]: value, ...others } = renamed;
      renamed = { ...others, [same]: value };
      continue;
    }
    const meant = absent.find((field) => isNearMiss(given, plainName(field)));
    if (meant) return { args, problem: `${clip(key)}: no such argument. Did you mean ${meant}?` };
  }
  return { args: renamed };
}
