import type { Target } from '../money/address.js';
import type { Settings } from './settings.js';
import type { Transaction } from './types.js';

const ASF_ACCOUNT_TXN_ID = 5;

type Terms = Omit<Transaction, 'TransactionType' | 'NetworkID' | 'Account' | 'SigningPubKey'>;

function transactionOf(
  TransactionType: Transaction['TransactionType'],
  { networkId, account }: Settings,
  terms: Terms,
): Transaction {
  return { TransactionType, NetworkID: networkId, Account: account, ...terms, SigningPubKey: '' };
}

/** With no flags, it delivers its whole Amount or nothing. */
export function paymentTo(to: Target, settings: Settings, terms: Terms): Transaction {
  const payee = { Destination: to.destination, DestinationTag: to.tag };
  return transactionOf('Payment', settings, { ...payee, ...terms });
}

/** Makes the account keep the hash of its last transaction, which a payment can then name. */
export function startTracking(settings: Settings, terms: Terms): Transaction {
  return transactionOf('AccountSet', settings, { SetFlag: ASF_ACCOUNT_TXN_ID, ...terms });
}
