import type { VNode } from 'preact';
import { account } from '../state/session.js';
import { Dialog } from '../ui/dialog.js';
import { AccountPanel } from './account-panel.js';
import { WalletChooser } from './wallet-chooser.js';

export function WalletDialog(): VNode {
  return (
    <Dialog title={account.value ? 'Your wallet' : 'Connect a wallet'}>
      {account.value ? <AccountPanel address={account.value} /> : <WalletChooser />}
    </Dialog>
  );
}
