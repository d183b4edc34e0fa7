import type { VNode } from 'preact';
import { Chat } from '../chat/chat.js';
import { Explorer } from '../explorer/explorer.js';
import { ContractList } from '../sidebar/contract-list.js';
import { TransactionList } from '../sidebar/transaction-list.js';
import { dialog, view } from '../state/navigation.js';
import { session } from '../state/session.js';
import { TrafficPanel } from '../traffic/traffic-panel.js';
import { AuditDialog } from '../upload/audit-dialog.js';
import { CheckDialog } from '../upload/check-dialog.js';
import { DeployDialog } from '../upload/deploy-dialog.js';
import { AlertBar } from '../../../web/ui/alert-bar.js';
import { Header } from './header.js';
import { WalletDialog } from './wallet-dialog.js';

function OpenDialog(): VNode | null {
  const open = dialog.value;
  if (!open) return null;
  if (open.purpose === 'wallet') return <WalletDialog />;
  if (open.purpose === 'check') return <CheckDialog />;
  const Upload = open.purpose === 'deploy' ? DeployDialog : AuditDialog;
  return <Upload initial={open.file} />;
}

// The style sheet hides the views that are not current, so each keeps what was typed in it.
export function App(): VNode {
  return (
    <div class="app" data-view={view.value}>
      <Header />
      <AlertBar />
      {session.value && (
        <>
          <main>
            <Chat />
            <Explorer />
            {view.value === 'traffic' && <TrafficPanel />}
          </main>
          <aside aria-label="Activity">
            <TransactionList />
            <ContractList />
          </aside>
        </>
      )}
      <OpenDialog />
    </div>
  );
}
