import type { VNode } from 'preact';
import type { Entry } from '../../protocol.js';
import { ResultPanel } from '../results/result-panel.js';
import { entries, turn } from '../state/transcript.js';

export function ToolEntry({ entry }: { entry: Extract<Entry, { kind: 'tool' }> }): VNode {
  if (entry.output || entry.error) return <ResultPanel {...entry} />;
  const lastAsked = entries.value.findLastIndex(({ kind }) => kind === 'user');
  const isRunning = turn.value !== undefined && entries.value.includes(entry, lastAsked);
  return (
    <p class="note">
      <code>{entry.name}</code> {isRunning ? 'is running' : 'was stopped'}
    </p>
  );
}
