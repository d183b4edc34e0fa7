import { signal } from '@preact/signals';

/** EIP-1193. */
export interface Provider {
  request(call: { method: string; params?: unknown[] }): Promise<unknown>;
  on?(event: string, listener: () => void): void;
  removeListener?(event: string, listener: () => void): void;
}

/** EIP-6963. */
export interface FoundWallet {
  info: { uuid: string; rdns: string; name: string; icon?: string };
  provider: Provider;
}

const ANNOUNCE_WAIT_MS = 500;
const UNNAMED = { uuid: 'injected', rdns: 'injected', name: 'Browser wallet' };

export const wallets = signal<readonly FoundWallet[]>([]);

export function discoverWallets(): void {
  addEventListener('eip6963:announceProvider', (event) => {
    const found = (event as CustomEvent<FoundWallet | null>).detail;
    if (!found?.info || wallets.value.some(({ info }) => info.uuid === found.info.uuid)) return;
    wallets.value = [...wallets.value.filter(({ info }) => info !== UNNAMED), found];
  });
  dispatchEvent(new Event('eip6963:requestProvider'));

  // Older wallets, and those inside a phone's wallet app, only set window.ethereum.
  setTimeout(() => {
    const provider = (window as { ethereum?: Provider }).ethereum;
    if (provider && wallets.value.length === 0) wallets.value = [{ info: UNNAMED, provider }];
  }, ANNOUNCE_WAIT_MS);
}
