import { isUtf8 } from 'node:buffer';
import { blankSecrets } from '../../../secrets/index.js';
import { differences } from '../cluster/consensus.js';
import type { Outcome } from '../runtime/job.js';
import { differingPaths, PATCH_CONFIG, STATE, type Entry, type Tree } from '../runtime/tree.js';
import { decodeJson, type Codec } from '../scenario/values.js';

const MAX_PARTS = 4;
const MAX_LINES = 24;
const MAX_CHANGED_FILES = 20;
const MAX_CHANGED_LINES = 100;
const MAX_LINE_LENGTH = 160;
const MAX_DIFFED_BYTES = 2 ** 20;
const MAX_EDITS = 2000;
const EXCERPT_BYTES = 48;
/** Secrets are looked for this far around an excerpt, so that none is cut before it is seen. */
const SECRET_REACH = 4096;

function firstDifference(a: ArrayLike<unknown>, b: ArrayLike<unknown>): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}

/** A long line, cut down to where it departs from its counterpart. */
function focus(line: string, counterpart = ''): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const start = Math.max(0, firstDifference(line, counterpart) - MAX_LINE_LENGTH / 3);
  const end = start + MAX_LINE_LENGTH;
  return `${start > 0 ? '…' : ''}${blankSecrets(line).slice(start, end)}${end < line.length ? '…' : ''}`;
}

function diffBytes(a: Buffer, b: Buffer): string[] {
  const at = firstDifference(a, b);
  const from = Math.max(0, at - SECRET_REACH);
  const show = (bytes: Buffer): string => {
    const near = blankSecrets(bytes.toString('latin1', from, at + SECRET_REACH));
    const offset = at - from;
    const hex = Buffer.from(near.slice(offset, offset + 8), 'latin1').toString('hex');
    const excerpt = near.slice(Math.max(0, offset - EXCERPT_BYTES / 2), offset + EXCERPT_BYTES);
    return `${hex}  ${excerpt.replace(/[^ -~]/g, '.')}`;
  };
  return [
    `@@ ${a.length} and ${b.length} bytes, first differing at ${at} @@`,
    `-${show(a)}`,
    `+${show(b)}`,
  ];
}

async function diffTexts(a: string, b: string): Promise<string[]> {
  const { structuredPatch } = await import('diff');
  const options = { context: 2, maxEditLength: MAX_EDITS };
  const ended = (text: string): string => text && `${text.replace(/\n$/, '')}\n`;
  const hunks = structuredPatch('', '', ended(a), ended(b), '', '', options)?.hunks ?? [];
  return hunks.flatMap(({ oldStart, lines }) => {
    const signed = (sign: string): string[] => lines.filter((line) => line.startsWith(sign));
    const sides: Record<string, string[]> = { '-': signed('+'), '+': signed('-') };
    const shown = lines.map((line) => {
      const sign = line.charAt(0);
      return sign + focus(line.slice(1), sides[sign]?.shift()?.slice(1));
    });
    return oldStart > 1 ? [`@@ line ${oldStart} @@`, ...shown] : shown;
  });
}

/** JSON on one long line is spread out, so that the diff shows the field. */
function readable(bytes: Buffer): string {
  const text = bytes.toString();
  const isOneLongLine = text.length > MAX_LINE_LENGTH && !text.trimEnd().includes('\n');
  const value = isOneLongLine ? decodeJson(bytes) : text;
  return typeof value === 'object' ? JSON.stringify(value, null, 2) : text;
}

async function diffContents(a: Buffer, b: Buffer): Promise<string[]> {
  const isText = [a, b].every(
    (bytes) => bytes.length <= MAX_DIFFED_BYTES && isUtf8(bytes) && !bytes.includes(0),
  );
  const lines = isText ? await diffTexts(readable(a), readable(b)) : [];
  return lines.length > 0 ? lines : diffBytes(a, b);
}

function describeEntry(entry: Entry | undefined): string {
  if (!entry) return '(absent)';
  const kind = entry.content ? `a file of ${entry.content.length} bytes` : 'a folder';
  return `(${kind}, mode ${entry.mode.toString(8)})`;
}

async function diffEntries(a: Entry | undefined, b: Entry | undefined): Promise<string[]> {
  if (a?.content && b?.content && a.digest !== b.digest) return diffContents(a.content, b.content);
  return [`-${describeEntry(a)}`, `+${describeEntry(b)}`];
}

const titleOf = (name: string): string =>
  name === PATCH_CONFIG ? `../${name}` : name.slice(STATE.length + 1);

/** A unified diff of what ledgers did to the state. */
export async function describeChanges(before: Tree, after: Tree): Promise<string> {
  const paths = differingPaths(before, after);
  const lines: string[] = [];
  for (const name of paths.slice(0, MAX_CHANGED_FILES)) {
    const [old, now] = [before.get(name), after.get(name)];
    const body = await (!old && now?.content?.length
      ? diffContents(Buffer.of(), now.content)
      : diffEntries(old, now));
    lines.push(`@@ ${titleOf(name)} @@`, ...body.slice(0, MAX_CHANGED_LINES));
    if (body.length > MAX_CHANGED_LINES)
      lines.push(`… ${body.length - MAX_CHANGED_LINES} more lines`);
  }
  if (paths.length > MAX_CHANGED_FILES)
    lines.push(`… and ${paths.length - MAX_CHANGED_FILES} more files`);
  return lines.join('\n');
}

/** A unified diff of the first few files and outputs in which two nodes differ. */
export async function describeDifferences(a: Outcome, b: Outcome, codec: Codec): Promise<string> {
  const { paths, users } = differences(a, b);
  const outputsOf = ({ outputs }: Outcome, user: number): Buffer =>
    Buffer.from(
      (outputs[user] ?? []).map((bytes) => `${JSON.stringify(codec.decode(bytes))}\n`).join(''),
    );
  const parts = [
    ...paths.map((name) => ({
      title: titleOf(name),
      diff: () => diffEntries(a.after.get(name), b.after.get(name)),
    })),
    ...users.map((user) => ({
      title: `outputs to ${a.job.ledger.users[user]?.name}`,
      diff: () => diffContents(outputsOf(a, user), outputsOf(b, user)),
    })),
  ];

  const lines: string[] = [];
  for (const { title, diff } of parts.slice(0, MAX_PARTS)) {
    const body = await diff();
    lines.push(
      `--- node ${a.job.node}: ${title}`,
      `+++ node ${b.job.node}: ${title}`,
      ...body.slice(0, MAX_LINES),
    );
    if (body.length > MAX_LINES) lines.push(`… ${body.length - MAX_LINES} more lines`);
  }
  if (parts.length > MAX_PARTS) lines.push(`… and ${parts.length - MAX_PARTS} more files or users`);
  return lines.join('\n');
}
