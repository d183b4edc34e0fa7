import { blank } from './blank.js';
import { escrow } from './escrow.js';
import { gameBackend } from './game-backend.js';
import { multisigTreasury } from './multisig-treasury.js';
import { oracleConsumer } from './oracle-consumer.js';
import { paymentSplitter } from './payment-splitter.js';
import { sqlite } from './sqlite.js';
import { streamingPayment } from './streaming-payment.js';
import { subscription } from './subscription.js';
import { tokenGated } from './token-gated.js';
import { voting } from './voting.js';

/** In the order of list_templates. */
export const BUILTIN_TEMPLATES = [
  blank,
  escrow,
  subscription,
  gameBackend,
  voting,
  tokenGated,
  paymentSplitter,
  oracleConsumer,
  streamingPayment,
  multisigTreasury,
  sqlite,
];
