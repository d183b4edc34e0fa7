import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { SourceFile } from '../../protocol.js';
import { auditContract } from '../state/chat.js';
import { closeDialog } from '../state/navigation.js';
import { turn } from '../state/transcript.js';
import { Button } from '../../../web/ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { SolidityPicker } from './solidity-picker.js';

export function AuditDialog({ initial }: { initial: SourceFile | undefined }): VNode {
  const file = useSignal(initial);

  function audit(): void {
    if (!file.value) return;
    const { fileName, source } = file.value;
    void auditContract(fileName, source);
    closeDialog();
  }

  return (
    <Dialog title="Audit a contract">
      <p class="muted">Each finding is shown on its line, and you can download the report.</p>
      <SolidityPicker file={file} />
      <div class="row">
        <Button look="primary" disabled={!file.value || turn.value !== undefined} onClick={audit}>
          Run the audit
        </Button>
      </div>
    </Dialog>
  );
}
