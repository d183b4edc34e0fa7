import type { Failure } from '../../protocol.js';

export const WALLET_REFUSED = 'WALLET_REFUSED';
export const UNKNOWN_CHAIN = 'UNKNOWN_CHAIN';

interface ProviderError {
  code?: number;
  message?: string;
  data?: { originalError?: { code?: number } };
}

const KNOWN: Record<number, Failure | undefined> = {
  4001: { code: WALLET_REFUSED, message: 'You declined in your wallet.' },
  4100: {
    code: 'WALLET_LOCKED',
    message: 'Your wallet has not let this page use the account.',
    hint: 'Unlock it, and connect again.',
  },
  4200: {
    code: 'WALLET_UNSUPPORTED',
    message: 'Your wallet cannot do that for a page.',
    hint: 'Do it in the wallet itself, or use another wallet.',
  },
  4900: { code: 'WALLET_OFFLINE', message: 'Your wallet is offline.' },
  4901: { code: 'WALLET_OFFLINE', message: 'Your wallet cannot reach that network.' },
  4902: { code: UNKNOWN_CHAIN, message: 'Your wallet does not know that network.' },
  [-32002]: {
    code: 'WALLET_BUSY',
    message: 'Your wallet already has a request open.',
    hint: 'Open the wallet and answer it first.',
  },
};

/** Puts an EIP-1193 error in words. Phone wallets wrap the real code in `data`. */
export function describeWalletError(error: unknown): Failure {
  const { code = 0, message, data } = Object(error) as ProviderError;
  const known = KNOWN[data?.originalError?.code ?? code] ?? KNOWN[code];
  return (
    known ?? { code: 'WALLET_ERROR', message: `Your wallet says: ${message ?? String(error)}` }
  );
}
