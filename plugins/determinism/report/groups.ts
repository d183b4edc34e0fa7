import type { Draft } from './draft.js';

/** The drafts of one cause. The first speaks for them all. */
export type Group = readonly [Draft, ...Draft[]];

// Such a call only asks whether the file is there, so a read of it tells more.
const LOOKS_ONLY = /exists|access/i;

/** Groups drafts that are in order, and keeps that order. */
export function groupByCause(drafts: readonly Draft[]): Group[] {
  const keyOf = ({ file, line, column }: Draft): string => `${line}:${column} ${file}`;
  const blamed = new Set(drafts.filter(({ severity }) => severity !== 'low').map(keyOf));
  const groups: [Draft, ...Draft[]][] = [];
  const byCause = new Map<unknown, [Draft, ...Draft[]][]>();
  for (const draft of drafts) {
    if (draft.isHarmless && blamed.has(keyOf(draft))) continue;
    const peers = byCause.get(draft.cause) ?? [];
    const group = peers.find(
      ([{ rule, severity }]) => rule === draft.rule && severity === draft.severity,
    );
    if (!group) {
      const made: [Draft] = [draft];
      groups.push(made);
      if (draft.cause !== undefined) byCause.set(draft.cause, [...peers, made]);
    } else if (
      LOOKS_ONLY.test(group[0].site?.name ?? '') &&
      !LOOKS_ONLY.test(draft.site?.name ?? '')
    ) {
      group.unshift(draft);
    } else {
      group.push(draft);
    }
  }
  return groups;
}
