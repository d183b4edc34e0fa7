import type { VNode } from 'preact';
import { transactions } from '../state/transactions.js';
import { entries, turn } from '../state/transcript.js';
import { Composer } from './composer.js';
import { EntryView } from './entry-view.js';
import { Receipts } from './receipts.js';
import { useFollowEnd } from './use-follow-end.js';
import { useKeepFocus } from './use-keep-focus.js';
import { Welcome } from './welcome.js';

export function Chat(): VNode {
  const list = entries.value;
  const isAnswering = turn.value !== undefined;
  const lastSaid = list.findLastIndex(({ kind }) => kind === 'user');
  const scroller = useFollowEnd(list[lastSaid]?.id);
  const section = useKeepFocus();
  return (
    <section class="chat" aria-label="Chat" ref={section}>
      <div class="transcript" ref={scroller}>
        <div class="column">
          {list.length === 0 &&
            !isAnswering &&
            !transactions.value.some(({ needsReceipt }) => needsReceipt) && <Welcome />}
          <div class="entries" role="log" aria-label="Conversation" aria-busy={isAnswering}>
            <Receipts />
            {list.map((entry, index) => (
              <EntryView
                key={entry.id}
                entry={entry}
                next={list[index + 1]}
                isAnswered={index < lastSaid}
              />
            ))}
            {isAnswering && <p class="working">Working</p>}
          </div>
        </div>
      </div>
      <Composer />
    </section>
  );
}
