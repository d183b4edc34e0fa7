import type { VNode } from 'preact';
import type { Entry } from '../../protocol.js';
import { ResultPanel } from '../results/result-panel.js';
import { turn } from '../state/transcript.js';

export function ToolEntry({ entry }: { entry: Extract<Entry, { kind: 'tool' }> }): VNode {
  if (entry.output || entry.error) return <ResultPanel {...entry} />;
  return (
    <p class="note">
      <code>{entry.name}</code> {turn.value ? 'is running' : 'was stopped'}
    </p>
  );
}
