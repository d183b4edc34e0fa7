import type { VNode } from 'preact';
import { shorten } from '../../../web/format/text.js';
import { dialog, view, VIEWS } from '../state/navigation.js';
import { account, chainId, networkName } from '../state/session.js';
import { theme, toggleTheme } from '../state/theme.js';
import { isPending, transactions } from '../state/transactions.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';

function Navigation(): VNode {
  const pending = transactions.value.filter(isPending).length;
  return (
    <nav aria-label="Views">
      {Object.entries(VIEWS).map(([name, title]) => (
        <a href={`#${name}`} aria-current={view.value === name ? 'page' : undefined}>
          {title}
          {name === 'activity' && pending > 0 && <Badge tone="busy">{pending}</Badge>}
        </a>
      ))}
    </nav>
  );
}

function WalletButton(): VNode {
  const open = (): unknown => (dialog.value = { purpose: 'wallet' });
  if (!account.value) {
    return (
      <Button look="primary" icon="wallet" onClick={open}>
        Connect wallet
      </Button>
    );
  }
  return (
    <Button icon="wallet" onClick={open}>
      <span class="network-name">{networkName(chainId.value)}</span>{' '}
      <code>{shorten(account.value)}</code>
    </Button>
  );
}

export function Header(): VNode {
  const isDark = theme.value === 'dark';
  return (
    <header class="top">
      <h1>
        <img src="/icon.svg" alt="" /> <span>Evernode MCP</span>
      </h1>
      <Navigation />
      <div class="row">
        <Button
          look="quiet"
          icon={isDark ? 'sun' : 'moon'}
          label={`Use the ${isDark ? 'light' : 'dark'} theme`}
          onClick={toggleTheme}
        />
        <WalletButton />
      </div>
    </header>
  );
}
