import { clip, KernelError, messageOf } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import type { Explained, Explanation } from '../tools/explain-error.js';
import {
  checkEntries,
  ERROR_KINDS,
  type ErrorCatalogue,
  type ErrorEntry,
} from './extension-point.js';
import { foldCase, Log, squeeze } from './log.js';
import { kindOf, match, type Hit } from './match.js';
import { fixFor, readerOf, type Reader } from './reader.js';

const MAX_UNEXPLAINED = 5;
const EXCERPT_LENGTH = 240;
const LOOKS_WRONG = /\[(err|fat)\]|\b\w{0,20}(error|exception)\b|\b(failed|fatal)\b/i;

const loaded = new WeakMap<ErrorCatalogue, readonly ErrorEntry[]>();

async function entriesOf(catalogue: ErrorCatalogue): Promise<readonly ErrorEntry[]> {
  if (typeof catalogue.entries !== 'function') return catalogue.entries;
  const known = loaded.get(catalogue);
  if (known) return known;
  try {
    const entries = await catalogue.entries();
    checkEntries(entries);
    loaded.set(catalogue, entries);
    return entries;
  } catch (error) {
    const message = `The error catalogue "${catalogue.id}" cannot be used: ${messageOf(error)}`;
    throw new KernelError('PLUGIN_INVALID', message, { hint: 'Fix or unload its plugin.' });
  }
}

/** The line, or in a long line the part from `offset` on. */
function excerpt(log: Log, line: number, offset?: number): string {
  const { start, end } = log.spanOf(line);
  const from = end - start > EXCERPT_LENGTH ? (offset ?? start) : start;
  return clip(log.text.slice(from, end), EXCERPT_LENGTH);
}

interface Ranked {
  explanation: Explanation;
  rank: number;
  start: number;
}

function describe(log: Log, reader: Reader, [first, ...others]: [Hit, ...Hit[]]): Ranked {
  const { id, cause, clearedBy } = first.entry;
  const clearedAt = clearedBy ? log.folded.lastIndexOf(foldCase(squeeze(clearedBy))) : -1;
  const standing = [first, ...others].find(({ start }) => start > clearedAt);
  const { start } = standing ?? first;
  const line = log.lineAt(start);
  const kind = kindOf(first.entry);
  return {
    start,
    rank: standing ? ERROR_KINDS.indexOf(kind) : ERROR_KINDS.length,
    explanation: {
      cause,
      fix: fixFor(reader, first.entry),
      id,
      kind,
      line: line + 1,
      evidence: excerpt(log, line, start),
      count: others.length + 1,
      ...(!standing && { recovered: true }),
    },
  };
}

function unexplainedLines(log: Log, covered: Uint8Array): NonNullable<Explained['unexplained']> {
  const found = [];
  for (const [line, text] of log.lines.entries()) {
    const { start, end } = log.spanOf(line);
    if (text.startsWith('at ') || !LOOKS_WRONG.test(text)) continue;
    if (covered.subarray(start, end).includes(1)) continue;
    if (found.push({ line: line + 1, text: excerpt(log, line) }) === MAX_UNEXPLAINED) break;
  }
  return found;
}

export async function explain(
  text: string,
  catalogues: readonly ErrorCatalogue[],
): Promise<Explained> {
  const log = new Log(maskSecrets(text));
  const { hits, covered } = match(log, (await Promise.all(catalogues.map(entriesOf))).flat());
  if (hits.length === 0) {
    return {
      matched: false,
      message:
        'This error is unknown: nothing in the catalogue matches it, and no cause is guessed. ' +
        'Paste the whole output, since the cause often stands above the last line.',
    };
  }
  const byEntry = new Map<ErrorEntry, [Hit, ...Hit[]]>();
  for (const hit of hits) {
    const group = byEntry.get(hit.entry);
    if (group) group.push(hit);
    else byEntry.set(hit.entry, [hit]);
  }
  const reader = readerOf(log.text);
  const explanations = [...byEntry.values()]
    .map((group) => describe(log, reader, group))
    .sort((a, b) => a.rank - b.rank || a.start - b.start)
    .map(({ explanation }) => explanation);
  const unexplained = unexplainedLines(log, covered);
  return { matched: true, explanations, ...(unexplained.length > 0 && { unexplained }) };
}
