import { blank } from './blank.js';
import { escrow } from './escrow.js';
import { multisigTreasury } from './multisig-treasury.js';
import { paymentSplitter } from './payment-splitter.js';
import { streamingPayment } from './streaming-payment.js';
import { subscription } from './subscription.js';

/** In the order of list_templates. */
export const BUILTIN_TEMPLATES = [
  blank,
  escrow,
  subscription,
  paymentSplitter,
  streamingPayment,
  multisigTreasury,
];
