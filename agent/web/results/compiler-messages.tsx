import type { VNode } from 'preact';
import { count } from '../../../web/format/text.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Notes } from '../../../web/ui/notes.js';
import { placeName, type Place } from './findings.js';

export interface CompilerMessage extends Place {
  severity: string;
  message: string;
}

export function CompilerMessages({
  messages,
}: {
  messages: readonly CompilerMessage[];
}): VNode | null {
  if (messages.length === 0) return null;
  const notes = messages.map((each) => `${placeName(each)} ${each.severity}: ${each.message}`);
  return (
    <Disclosure summary={count(messages.length, 'compiler message')}>
      <Notes notes={notes} isWarning />
    </Disclosure>
  );
}
