import MagicString from 'magic-string';
import type { Edit } from '../../hotpocket/index.js';
import type { TextEdit } from '../mend.js';
import { Positions } from '../project/positions.js';

type Splice = Omit<TextEdit, 'file'>;

const startsLine = ({ text }: Splice): boolean => /^[\r\n]/.test(text);

/** One edit for each range. At one point, what ends the line comes before the lines that are added. */
export function inOrderOfApplying(edits: readonly Splice[]): Splice[] {
  const merged: Splice[] = [];
  for (const edit of edits.toSorted(
    (a, b) => a.start - b.start || a.end - b.end || Number(startsLine(a)) - Number(startsLine(b)),
  )) {
    const last = merged.at(-1);
    if (last?.end !== edit.start) merged.push(edit);
    else
      merged[merged.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
  }
  return merged;
}

export function splice(text: string, edits: readonly Splice[]): string {
  const result = new MagicString(text);
  for (const edit of inOrderOfApplying(edits)) {
    if (edit.start === edit.end) result.appendLeft(edit.start, edit.text);
    else result.update(edit.start, edit.end, edit.text);
  }
  return result.toString();
}

/** The edits of one file as ranges of its text as saved, with new lines ending as its first does. */
export function inSavedText(text: string, edits: readonly Edit[]): Splice[] {
  const positions = new Positions(text);
  const ending = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  return edits.map((edit) => ({
    start: positions.offsetOf(edit.line, edit.column),
    end: positions.offsetOf(edit.endLine, edit.endColumn),
    text: edit.text.replaceAll('\n', ending),
  }));
}

/** Where the character at an offset lies after the edits: the first and last place that it can be. */
export function moved(edits: readonly TextEdit[], file: string, offset: number): [number, number] {
  let [first, last] = [offset, offset];
  for (const { start, end, text } of edits.filter(
    (edit) => edit.file === file && edit.start <= offset,
  )) {
    const growth = text.length - (end - start);
    first += end < offset || (end === offset && start < end) ? growth : start - offset;
    last += end <= offset ? growth : start + text.length - offset;
  }
  return [first, last];
}
