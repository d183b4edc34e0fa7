import MagicString from 'magic-string';
import type { Edit } from '../../hotpocket/index.js';
import type { TextEdit } from '../mend.js';
import { Positions } from '../project/positions.js';

export function splice(text: string, edits: readonly Omit<TextEdit, 'file'>[]): string {
  const result = new MagicString(text);
  // What follows code on its line comes before the lines that are added there.
  const inOrder = edits.toSorted(
    (a, b) => Number(/^\r?\n/.test(a.text)) - Number(/^\r?\n/.test(b.text)),
  );
  for (const edit of inOrder) {
    if (edit.start === edit.end) result.appendLeft(edit.start, edit.text);
    else result.update(edit.start, edit.end, edit.text);
  }
  return result.toString();
}

/** The edits of one file as ranges of its text as saved, with new lines ending as its first does. */
export function inSavedText(text: string, edits: readonly Edit[]): Omit<TextEdit, 'file'>[] {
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
