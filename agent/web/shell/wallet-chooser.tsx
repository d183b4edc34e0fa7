import type { VNode } from 'preact';
import { alert } from '../../../web/alert.js';
import { closeDialog } from '../state/navigation.js';
import { Button } from '../../../web/ui/button.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { useAction } from '../../../web/ui/use-action.js';
import { signIn } from '../wallet/connection.js';
import { wallets, type FoundWallet } from '../wallet/discovery.js';

async function connect(wallet: FoundWallet): Promise<void> {
  alert.value = undefined;
  await signIn(wallet);
  closeDialog();
}

export function WalletChooser(): VNode {
  const { run, isRunning, failure } = useAction();
  if (wallets.value.length === 0) {
    return (
      <p>
        No wallet was found in this browser. Install one, such as MetaMask or Rabby, and reload the
        page.
      </p>
    );
  }
  return (
    <>
      <p class="muted">
        You sign a message to show that the account is yours. It costs nothing, and your keys stay
        in the wallet.
      </p>
      <div class="stack wallets">
        {wallets.value.map((wallet) => (
          <Button onClick={() => run(() => connect(wallet))}>
            {wallet.info.icon?.startsWith('data:image/') && <img src={wallet.info.icon} alt="" />}
            {wallet.info.name}
          </Button>
        ))}
      </div>
      {isRunning && (
        <p class="working" role="status">
          Waiting for your wallet
        </p>
      )}
      {failure && <FailureBox failure={failure} />}
    </>
  );
}
