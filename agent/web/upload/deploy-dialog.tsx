import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Failure, SourceFile } from '../../protocol.js';
import { toFailure } from '../../../web/failure.js';
import { query } from '../state/query.js';
import { chainId, networkOf } from '../state/session.js';
import { Dialog } from '../ui/dialog.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { DeployForm, type Compiled } from './deploy-form.js';
import { SolidityPicker } from './solidity-picker.js';

function Compilation({ file }: { file: SourceFile }): VNode {
  const outcome = useSignal<{ compiled?: Compiled; failure?: Failure }>({});
  useEffect(() => {
    const networkName = networkOf(chainId.peek())?.networkName;
    query<Compiled>('compileContract', { ...file, networkName }).then(
      (compiled) => (outcome.value = { compiled }),
      (error: unknown) => (outcome.value = { failure: toFailure(error) }),
    );
  }, []);
  const { compiled, failure } = outcome.value;
  if (failure) return <FailureBox failure={failure} />;
  if (!compiled)
    return (
      <p class="working" role="status">
        Compiling
      </p>
    );
  return <DeployForm file={file} compiled={compiled} />;
}

export function DeployDialog({ initial }: { initial: SourceFile | undefined }): VNode {
  const file = useSignal(initial);
  return (
    <Dialog title="Deploy a contract">
      <p class="muted">It is compiled, then shown as a card for you to confirm.</p>
      <SolidityPicker file={file} />
      {file.value && <Compilation key={file.value} file={file.value} />}
    </Dialog>
  );
}
