import type { VNode } from 'preact';
import type { UploadPurpose } from '../../protocol.js';
import { startNewChat } from '../state/chat.js';
import { dialog } from '../state/navigation.js';
import { account, mayUseTools } from '../state/session.js';
import { entries, turn } from '../state/transcript.js';
import { Button } from '../../../web/ui/button.js';

const UPLOADS: [UploadPurpose, string][] = [
  ['deploy', 'Deploy'],
  ['audit', 'Audit'],
  ['check', 'Check'],
];

function openUpload(purpose: UploadPurpose): void {
  const isAllowed = purpose === 'check' ? mayUseTools.value : account.value !== undefined;
  dialog.value = isAllowed ? { purpose } : { purpose: 'wallet' };
}

export function Shortcuts(): VNode {
  const isAnswering = turn.value !== undefined;
  return (
    <div class="shortcuts">
      {UPLOADS.map(([purpose, title]) => (
        <Button look="quiet" icon="upload" onClick={() => openUpload(purpose)}>
          {title}
        </Button>
      ))}
      {entries.value.length > 0 && (
        <Button look="quiet" icon="plus" disabled={isAnswering} onClick={startNewChat}>
          New chat
        </Button>
      )}
    </div>
  );
}
