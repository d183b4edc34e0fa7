import { decodeSeed } from 'ripple-address-codec';
import { english } from 'viem/accounts';

const SHORTEST_PHRASE = 12;
const PHRASE_WORDS = new Set(english);
/** A private key looks like a transaction's hash, so only the words beside it can tell. */
const KEY_WORDS = /\b(priv(ate)?|secret)[\s_-]*key\b|\bpk\b/i;
const KEY = /\b(0x)?[\da-f]{64}\b/i;
const XAHAU_SEED = /\bs(Ed)?[1-9A-HJ-NP-Za-km-z]{28}\b/g;

export const SECRET_WARNING =
  'That message seems to hold a private key or a recovery phrase, so I dropped it, and no model saw it. I never need one: your wallet signs.';

function isSeed(text: string): boolean {
  try {
    return decodeSeed(text).bytes.length > 0;
  } catch {
    return false;
  }
}

function holdsRecoveryPhrase(message: string): boolean {
  let run = 0;
  for (const word of message.toLowerCase().match(/\p{L}+/gu) ?? []) {
    run = PHRASE_WORDS.has(word) ? run + 1 : 0;
    if (run === SHORTEST_PHRASE) return true;
  }
  return false;
}

/** Such a message must reach neither a model's provider nor the transcript. */
export const holdsSecret = (message: string): boolean =>
  (KEY_WORDS.test(message) && KEY.test(message)) ||
  (message.match(XAHAU_SEED) ?? []).some(isSeed) ||
  holdsRecoveryPhrase(message);
