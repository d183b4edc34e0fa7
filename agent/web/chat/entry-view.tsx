import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Entry } from '../../protocol.js';
import { revealHidden } from '../../../web/format/text.js';
import { auditContract } from '../state/chat.js';
import { Button } from '../../../web/ui/button.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { CardView } from './card-view.js';
import { FormView } from './form-view.js';
import { Question } from './question.js';
import { Reply } from './reply.js';
import { SwitchOffer } from './switch-offer.js';
import { ToolEntry } from './tool-entry.js';

interface EntryProps {
  entry: Entry;
  next?: Entry;
  /** Whether the person has said anything since. */
  isAnswered: boolean;
}

function AuditOffer({ subject }: { subject: string }): VNode {
  return (
    <p class="row">
      <span class="note">From {revealHidden(subject)}</span>
      <Button onClick={() => auditContract(subject)}>Audit it</Button>
    </p>
  );
}

function draw(
  entry: Entry,
  nextKind: Entry['kind'] | undefined,
  isAnswered: boolean,
): VNode | null {
  switch (entry.kind) {
    case 'user':
      return <p class="said lines">{entry.text}</p>;
    case 'reply':
    case 'notice':
      return <Reply text={entry.text} />;
    case 'question':
      return <Question text={entry.text} choices={nextKind ? [] : entry.choices} />;
    case 'form':
      return <FormView form={entry} isAnswered={isAnswered} />;
    case 'failure':
      return <FailureBox failure={entry.error} />;
    case 'card':
      return <CardView id={entry.id} card={entry.card} />;
    case 'switch':
      return <SwitchOffer network={entry.network} />;
    case 'tool': {
      // A card or a question that follows a call says all that its result would.
      const isRetold = nextKind === (entry.error ? 'question' : 'card');
      if (!isRetold) return <ToolEntry entry={entry} />;
      return entry.subject && entry.output ? <AuditOffer subject={entry.subject} /> : null;
    }
  }
}

/** Remembered, so that each word of a streaming reply does not draw every result again. */
export function EntryView({ entry, next, isAnswered }: EntryProps): VNode | null {
  return useMemo(() => draw(entry, next?.kind, isAnswered), [entry, next?.kind, isAnswered]);
}
