import type { Network, Transaction, Wallet } from '../../protocol.js';
import { PageError, toFailure } from '../../../web/failure.js';
import type { Provider } from './discovery.js';
import { describeWalletError, UNKNOWN_CHAIN } from './errors.js';

export const NO_ACCOUNT = 'NO_ACCOUNT';

async function call<Result>(
  provider: Provider,
  method: string,
  ...params: unknown[]
): Promise<Result> {
  try {
    return (await provider.request({ method, params })) as Result;
  } catch (error) {
    throw new PageError(describeWalletError(error));
  }
}

const readChainId = async (provider: Provider): Promise<number> =>
  Number(await call(provider, 'eth_chainId'));

/** With `eth_requestAccounts`, the wallet may ask the person first. */
export async function readWallet(
  provider: Provider,
  method: 'eth_accounts' | 'eth_requestAccounts' = 'eth_accounts',
): Promise<Wallet> {
  const [account] = await call<string[]>(provider, method);
  if (account) return { account, chainId: await readChainId(provider) };
  const hint = 'Unlock it, and connect again.';
  throw new PageError({ code: NO_ACCOUNT, message: 'Your wallet shares no account.', hint });
}

export function signMessage(provider: Provider, account: string, text: string): Promise<string> {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) =>
    byte.toString(16).padStart(2, '0'),
  );
  return call(provider, 'personal_sign', `0x${bytes.join('')}`, account);
}

export const sendTransaction = (provider: Provider, transaction: Transaction): Promise<string> =>
  call(provider, 'eth_sendTransaction', transaction);

/** Adds the network first, if the wallet does not know it. */
export async function switchChain(provider: Provider, network: Network): Promise<void> {
  const { walletParams, chainId, displayName } = network;
  const askToSwitch = (): Promise<void> =>
    call(provider, 'wallet_switchEthereumChain', { chainId: walletParams.chainId });
  try {
    await askToSwitch();
  } catch (error) {
    if (toFailure(error).code !== UNKNOWN_CHAIN) throw error;
    await call(provider, 'wallet_addEthereumChain', walletParams);
    // EIP-3085 leaves it to the wallet whether adding also switches.
    if ((await readChainId(provider)) !== chainId) await askToSwitch();
  }
  if ((await readChainId(provider)) === chainId) return;
  const message = `Your wallet did not move to ${displayName}.`;
  throw new PageError({ code: 'NOT_SWITCHED', message, hint: 'Choose it in the wallet itself.' });
}
