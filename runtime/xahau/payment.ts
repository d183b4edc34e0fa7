import type { Target } from '../money/address.js';
import type { Settings } from './settings.js';
import type { Payment } from './types.js';

type Terms = Pick<Payment, 'Amount' | 'Fee' | 'Sequence' | 'LastLedgerSequence' | 'InvoiceID'>;

/** With no flags, it delivers its whole Amount or nothing. */
export function paymentTo({ destination, tag }: Target, settings: Settings, terms: Terms): Payment {
  return {
    TransactionType: 'Payment',
    NetworkID: settings.networkId,
    Account: settings.account,
    Destination: destination,
    ...(tag === undefined ? {} : { DestinationTag: tag }),
    ...terms,
    SigningPubKey: '',
  };
}
