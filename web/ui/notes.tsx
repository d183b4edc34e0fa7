import type { VNode } from 'preact';
import { revealHidden } from '../format/text.js';

interface NotesProps {
  notes: readonly (string | undefined)[];
  isWarning?: boolean;
}

export function Notes({ notes, isWarning }: NotesProps): VNode {
  return (
    <>
      {notes.map(
        (note) => note && <p class={isWarning ? 'callout warn' : 'note'}>{revealHidden(note)}</p>,
      )}
    </>
  );
}
