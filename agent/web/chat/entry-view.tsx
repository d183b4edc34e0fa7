import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Entry } from '../../protocol.js';
import { FailureBox } from '../ui/failure-box.js';
import { CardView } from './card-view.js';
import { Question } from './question.js';
import { Reply } from './reply.js';
import { SwitchOffer } from './switch-offer.js';
import { ToolEntry } from './tool-entry.js';

function draw(entry: Entry, nextKind: Entry['kind'] | undefined): VNode | null {
  switch (entry.kind) {
    case 'user':
      return <p class="said lines">{entry.text}</p>;
    case 'reply':
    case 'notice':
      return <Reply text={entry.text} />;
    case 'question':
      return <Question text={entry.text} choices={nextKind ? [] : entry.choices} />;
    case 'failure':
      return <FailureBox failure={entry.error} />;
    case 'card':
      return <CardView id={entry.id} card={entry.card} />;
    case 'switch':
      return <SwitchOffer network={entry.network} />;
    case 'tool': {
      // A card or a question that follows a call says all that its result would.
      const isRetold = nextKind === (entry.error ? 'question' : 'card');
      return isRetold ? null : <ToolEntry entry={entry} />;
    }
  }
}

/** Remembered, so that each word of a streaming reply does not draw every result again. */
export function EntryView({ entry, next }: { entry: Entry; next?: Entry }): VNode | null {
  return useMemo(() => draw(entry, next?.kind), [entry, next?.kind]);
}
