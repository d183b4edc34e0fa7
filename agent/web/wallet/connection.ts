import { computed, effect, signal } from '@preact/signals';
import type { Network } from '../../protocol.js';
import { PageError, toFailure } from '../../../web/failure.js';
import { stored } from '../client/storage.js';
import { report } from '../../../web/alert.js';
import { account, ask, updateSession } from '../state/session.js';
import { exchanges } from '../state/traffic.js';
import { dropReceipts } from '../state/transactions.js';
import { turn } from '../state/transcript.js';
import { wallets, type FoundWallet, type Provider } from './discovery.js';
import { NO_ACCOUNT, readWallet, signMessage, switchChain } from './requests.js';

const EVENTS = ['accountsChanged', 'chainChanged'];

const remembered = stored('wallet', '');
const chosenRdns = signal(remembered.read());

/** The wallet that signed in, once it has announced itself. */
const active = computed(() =>
  account.value ? wallets.value.find(({ info }) => info.rdns === chosenRdns.value) : undefined,
);

export function connectedWallet(): FoundWallet {
  if (active.value) return active.value;
  const hint = 'Sign out if need be, then connect a wallet.';
  throw new PageError({ code: 'NO_WALLET', message: 'No wallet is connected.', hint });
}

export async function signIn({ provider, info }: FoundWallet): Promise<void> {
  const wallet = await readWallet(provider, 'eth_requestAccounts');
  const { message } = await ask<{ message: string }>('challenge', wallet);
  const signature = await signMessage(provider, wallet.account, message);
  remembered.write((chosenRdns.value = info.rdns));
  await updateSession('sign-in', { signature });
}

export async function signOut(): Promise<void> {
  turn.value?.abort();
  await updateSession('sign-out');
  exchanges.value = [];
  dropReceipts();
}

async function tellServer(provider: Provider): Promise<void> {
  if (!account.peek()) return;
  try {
    await updateSession('wallet', await readWallet(provider));
  } catch (error) {
    if (toFailure(error).code !== NO_ACCOUNT) throw error;
    await signOut();
  }
  if (account.peek()) return;
  const message = 'The account in your wallet changed, so you are signed out.';
  throw new PageError({ code: 'SIGNED_OUT', message, hint: 'Connect again to go on.' });
}

let lastSync: Promise<void> = Promise.resolve();

// In turn, so that the server ends on the wallet's latest state.
const sync = (provider: Provider): Promise<void> =>
  (lastSync = lastSync.then(() => tellServer(provider)).catch(report));

export async function switchNetwork(network: Network): Promise<void> {
  const { provider } = connectedWallet();
  await switchChain(provider, network);
  await sync(provider);
}

/** Keeps the server told of the wallet's account and chain, from sign-in or reload onwards. */
export function resumeWallet(): void {
  effect(() => {
    const provider = active.value?.provider;
    if (!provider) return undefined;
    const onChange = (): void => void sync(provider);
    onChange();
    for (const event of EVENTS) provider.on?.(event, onChange);
    return () => EVENTS.forEach((event) => provider.removeListener?.(event, onChange));
  });
}
