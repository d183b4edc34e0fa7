import type { VNode } from 'preact';
import { entries, turn } from '../state/transcript.js';
import { Composer } from './composer.js';
import { EntryView } from './entry-view.js';
import { useFollowEnd } from './use-follow-end.js';
import { useKeepFocus } from './use-keep-focus.js';
import { Welcome } from './welcome.js';

export function Chat(): VNode {
  const list = entries.value;
  const isAnswering = turn.value !== undefined;
  const scroller = useFollowEnd(list.findLast(({ kind }) => kind === 'user')?.id);
  const section = useKeepFocus();
  return (
    <section class="chat" aria-label="Chat" ref={section}>
      <div class="transcript" ref={scroller}>
        <div class="column">
          {list.length === 0 && !isAnswering && <Welcome />}
          <div class="entries" role="log" aria-label="Conversation" aria-busy={isAnswering}>
            {list.map((entry, index) => (
              <EntryView key={entry.id} entry={entry} next={list[index + 1]} />
            ))}
            {isAnswering && <p class="working">Working</p>}
          </div>
        </div>
      </div>
      <Composer />
    </section>
  );
}
