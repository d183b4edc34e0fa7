import type { VNode } from 'preact';
import { closeDialog } from '../state/navigation.js';
import { chainId, networkName, networkOf, session } from '../state/session.js';
import { Button } from '../../../web/ui/button.js';
import { CopyButton } from '../../../web/ui/copy-button.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { Field } from '../../../web/ui/field.js';
import { Form, type ReadField } from '../../../web/ui/form.js';
import { useAction } from '../../../web/ui/use-action.js';
import { signOut, switchNetwork } from '../wallet/connection.js';

export function AccountPanel({ address }: { address: string }): VNode {
  const { run, isRunning, failure } = useAction();

  function submit(read: ReadField): void {
    const network = networkOf(Number(read('chainId')));
    if (network) void run(() => switchNetwork(network).then(closeDialog));
  }

  const actions = (
    <>
      <Button look="primary">Switch network</Button>
      <Button onClick={() => run(() => signOut().then(closeDialog))}>Sign out</Button>
    </>
  );
  return (
    <Form onSubmit={submit} actions={actions}>
      <p class="hash">
        <code>{address}</code> <CopyButton text={address} />
      </p>
      <Field label="Network" help={`Your wallet is on: ${networkName(chainId.value)}`}>
        {(control) => (
          <select {...control} name="chainId">
            {session.value?.networks.map((network) => (
              <option value={network.chainId} selected={network.chainId === chainId.value}>
                {network.displayName}
              </option>
            ))}
          </select>
        )}
      </Field>
      {isRunning && (
        <p class="working" role="status">
          Waiting for your wallet
        </p>
      )}
      {failure && <FailureBox failure={failure} />}
    </Form>
  );
}
