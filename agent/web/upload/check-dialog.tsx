import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { count } from '../../../web/format/text.js';
import type { Files } from '../results/result.js';
import { checkProject } from '../state/chat.js';
import { closeDialog } from '../state/navigation.js';
import { turn } from '../state/transcript.js';
import { Button } from '../../../web/ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { ProjectPicker } from './project-picker.js';

export function CheckDialog(): VNode {
  const files = useSignal<Files>({});
  const paths = Object.keys(files.value);

  function check(): void {
    const name = [paths[0], paths.length > 1 && count(paths.length - 1, 'more file')]
      .filter(Boolean)
      .join(' and ');
    void checkProject(name, { files: files.value });
    closeDialog();
  }

  return (
    <Dialog title="Check a HotPocket contract">
      <p class="muted">
        Finds what would make the nodes disagree, and misuse of the contract library. The code is
        read, not run.
      </p>
      <ProjectPicker onRead={(read) => (files.value = read)} />
      {paths.length > 0 && <code class="note">{paths.join(', ')}</code>}
      <div class="row">
        <Button
          look="primary"
          disabled={paths.length === 0 || turn.value !== undefined}
          onClick={check}
        >
          Run the checks
        </Button>
      </div>
    </Dialog>
  );
}
