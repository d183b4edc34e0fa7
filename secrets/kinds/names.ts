import { isPlaceholder, isPublicId, looksRandom } from '../shapes.js';
import { GENESIS_SEED } from './xahau.js';

/** A `loose` name is also that of ordinary things, so its value has to look like a key. */
export type NameKind = 'password' | 'phrase' | 'credential' | 'loose';

/** Words before "key" that make it no secret. */
export const OPEN_KEYS =
  'pub|public|storage|slot|map|mapping|cache|index|sort|ledger|state|hook|param|verify|verifying|verification|node|host|user|peer|site|idempotency';

const PASSWORD = /(?:pass(?:word|wd|phrase)|(?<=[a-z] )pwd|(?:db|smtp|admin|user|my) pass)$/;
const PHRASE = /(?:mnemonic(?: phrase)?|(?:seed|recovery|secret) ?phrase)$/;
const CREDENTIAL =
  /(?:secret|secret ?numbers|(?:api|access|secret|priv|private|signing|encryption|master|auth|license) ?key|(?:api|access|auth|bearer|bot|refresh|session|npm|github|mcp) ?token|^auth|^pass)$/;
const LOOSE = /(?:token|^session|(?:wallet|account|family|master) ?seed)$/;
const KEY_VARIABLE = new RegExp(`^(?!(?:.*_)?(?:${OPEN_KEYS.toUpperCase()})_KEY)[A-Z\\d_]+_KEY$`);
const ABOUT_A_SECRET =
  /(?:^| )(?:is|has|no|bad|invalid|missing|wrong|incorrect|err|error|show|hide|forgot|reset|confirm|enter|next|page|public)(?= )/;
const ABOUT_SUFFIX = /_(?:id|hash|file|path|url|name|address|prefix|alphabet|chars|regex|pattern)/i;

/** `walletPrivateKey` and `WALLET_PRIVATE_KEY` as `wallet private key`. */
const inWords = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .trim()
    .toLowerCase();

/** `suffix` is what follows the keyword, as in `API_KEY_PROD`. */
export function kindOfName(written: string, suffix?: string): NameKind | undefined {
  const name = inWords(written);
  if (ABOUT_A_SECRET.test(name) || ABOUT_SUFFIX.test(suffix ?? '')) return undefined;
  if (PHRASE.test(name)) return 'phrase';
  if (PASSWORD.test(name)) return suffix ? 'loose' : 'password';
  if (CREDENTIAL.test(name)) return suffix ? 'loose' : 'credential';
  return LOOSE.test(name) || KEY_VARIABLE.test(written) ? 'loose' : undefined;
}

const NAMES_A_SECRET = /pass|pwd|secret|key|token|mnemonic|seed|phrase|credential|auth/i;
const CODE_WORD =
  /^(?:string|number|boolean|object|function|undefined|null|true|false|none|unknown|required|optional|invalid|incorrect|missing|expired|empty|bytes\d*|u?int\d*(?:array)?|buffer|base\d\d|utf-?8|sha-?\d+|ed25519|secp256k1|await|typeof|this|void)$/i;
const FILE_OR_URL =
  /^(?:\.{0,2}\/[\w.-]+\/|\.\.?\/|~\/|[a-z]+:\/\/)|\.(?:json|pem|key|txt|[cm]?js)$/i;
/** Zeros, a function's selector, a package's version. */
const CONSTANT = /^(?:(?:0x)?0+|0x[\da-f]{8}|[~^]\d+\.[\d.]+)$/;
const SENTENCE = /\b(?:the|must|is|be|not|of|to|or|at|too|in)\b|[.:?]$/i;

/** `password: 'password'` and `API_KEY: 'x-api-key'` give a field's name, not its value. */
const isFieldName = (value: string): boolean =>
  NAMES_A_SECRET.test(value) &&
  /^[A-Za-z_ ./:#-]+\d?$/.test(value) &&
  !/^(?:my|super|top|very)|^[a-z]{14,}$/.test(value);

/** With spaces it is more often a label or a message. */
const isPassphrase = (value: string): boolean =>
  !NAMES_A_SECRET.test(value) &&
  !SENTENCE.test(value) &&
  /^(?:[a-z]+(?: [a-z]+){2,}|(?=.*\d)\S+(?: \S+){1,4})$/.test(value);

export function isSecretValue(kind: NameKind, value: string): boolean {
  if (isPlaceholder(value) || value === GENESIS_SEED) return false;
  if ([CODE_WORD, FILE_OR_URL, CONSTANT].some((form) => form.test(value))) return false;
  if (kind === 'phrase') return value.split(/\s+/).length >= 12 && !/[.!?:]/.test(value);
  if (/\s/.test(value)) return kind === 'password' && isPassphrase(value);
  if (kind === 'loose') {
    return value.length >= 16 && looksRandom(value) && !isPublicId(value.replace(/^\w+(?=0x)/, ''));
  }
  // One short word may be the secret of a game, such as "scissors".
  const shortest = /^[a-z]+$/i.test(value) ? 9 : 6;
  return value.length >= (kind === 'password' ? 4 : shortest) && !isFieldName(value);
}
