import type { TextEdit } from '../mend.js';

const isSame = (a: TextEdit, b: TextEdit): boolean =>
  a.file === b.file && a.start === b.start && a.end === b.end && a.text === b.text;

/** Whether the result depends on which of two edits comes first. Whole lines go in any order. */
function collide(a: TextEdit, b: TextEdit): boolean {
  if (a.file !== b.file || isSame(a, b)) return false;
  if (a.start < b.end && b.start < a.end) return true;
  const isAtOnePoint = a.start === a.end && b.start === b.end && a.start === b.start;
  return isAtOnePoint && !a.text.startsWith('\n') && !b.text.startsWith('\n');
}

export function distinct(edits: readonly TextEdit[]): TextEdit[] {
  return edits.filter((edit, index) => edits.findIndex((other) => isSame(edit, other)) === index);
}

export function overlap(edits: readonly TextEdit[]): boolean {
  return edits.some((a) =>
    edits.some((b) => a !== b && a.file === b.file && a.start < b.end && b.start < a.end),
  );
}

/** The items whose edits can all be applied at once, the earlier before the later, and those edits. */
export function compatible<T>(
  items: readonly T[],
  editsOf: (item: T) => readonly TextEdit[],
): { taken: T[]; edits: TextEdit[] } {
  const edits: TextEdit[] = [];
  const taken = items.filter((item) => {
    const added = editsOf(item).filter((edit) => !edits.some((other) => isSame(edit, other)));
    if (added.some((edit) => edits.some((other) => collide(edit, other)))) return false;
    edits.push(...added);
    return true;
  });
  return { taken, edits };
}
