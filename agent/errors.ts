import { defineErrors, type CodeOf } from '../core/index.js';

export const ChatError = defineErrors({
  SIGN_IN_REQUIRED: 'That needs a wallet that has signed in.',
  NO_SESSION: 'The session has ended. Start another.',
  CARD_CLOSED: 'The card can no longer be confirmed.',
  CARD_REFUSED:
    'The prepared transaction differs from what was asked for, or the wallet is on another network.',
});

export type ChatCode = CodeOf<typeof ChatError>;
