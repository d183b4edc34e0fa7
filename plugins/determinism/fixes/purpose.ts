import type { Node } from '@babel/types';
import type { MendContext, Refusal } from '../mend.js';
import { ancestorsOf, functionAround, isAssignedTo, isCallOf, isMember } from '../queries/nodes.js';
import { nameOfFunction, type Trail } from './trail.js';

/** What a value that must be hard to guess is for. Only its names tell, so doubt counts against an edit. */
export type Purpose = 'secret' | 'wager' | 'id' | 'unclear';

const SECRET =
  /\b(secret|token|password|passwd|pwd|passphrase|passcode|key|keypair|apikey|nonce|salt|iv|otp|totp|pin|mnemonic|session|cookie|csrf|voucher|coupon|code|invite|invitation|auth|bearer|credential|challenge|captcha|reset|recovery|wallet|cipher|cipheriv|encrypt|hmac|signature|private|preimage|redeem|claim|magic|capability)s?\b/;
const NOT_SECRET =
  /\b(pub(lic)? ?keys?|object keys|(error|status|char|country|zip) code|token ids?)\b/g;
const MONEY =
  /\b(prize|jackpot|pot|payout|pay|paid|wager|bet|stake|lottery|lotto|raffle|casino|roulette|balance|winning|reward|credit|drops|xah|xrp|evr|fund|airdrop|treasury)s?\b/;
const DRAW = /\b(win|wins|won|winner|winners|loser|draw|pick|chosen|lucky)\b/;
const ID = /\b(id|ids|uid|uuid|guid|ref|reference|serial|suffix|filename|slug)\b/;
// Further on, a name is more likely that of whatever the value has become part of.
const NEAREST = 3;

export const REFUSALS: Record<'secret' | 'wager', Refusal> = {
  secret: {
    advice:
      'No edit is offered: this looks like a key, token or password, and whatever all nodes can ' +
      'compute, anyone can. Have the client make the secret and submit only its hash or public ' +
      'key, or identify the caller by user.publicKey.',
  },
  wager: {
    advice:
      'No edit is offered: money seems to depend on this draw, and one made from the ledger can be ' +
      'foreseen. Have each player submit the hash of a secret, then reveal it in a later ledger, ' +
      'and draw from the hash of all the secrets. Whoever does not reveal forfeits.',
  },
};

/** `newAPIKey` as `new api key`. */
export function wordsOf(texts: readonly string[]): string {
  return texts
    .join(' ')
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();
}

function blockAround(context: MendContext, node: Node): Node | undefined {
  for (const { parent } of ancestorsOf(context, node)) {
    if (parent.type === 'BlockStatement' || parent.type === 'SwitchCase') return parent;
  }
  return undefined;
}

/** As in `list[value]` and `value * list.length`. */
function picks(context: MendContext, { steps }: Trail): boolean {
  return steps.some(({ parent, child }) => {
    if (parent.type === 'BinaryExpression') return /\.(length|size)\b/.test(context.textOf(parent));
    const isWritten = isAssignedTo(context, parent);
    return (
      isMember(parent) && parent.property === child && !isWritten && child.type !== 'Identifier'
    );
  });
}

export function purposeOf(context: MendContext, source: Node, trail: Trail): Purpose {
  const maker = nameOfFunction(context, functionAround(context, source));
  const named = trail.names.filter(Boolean);
  const words = wordsOf([maker, ...named]);
  if (isNamedLikeSecret([maker, ...named])) return 'secret';

  const isDraw = DRAW.test(words) || picks(context, trail);
  if (!isDraw && ID.test(wordsOf([maker, ...named.slice(0, NEAREST)]))) return 'id';
  const around = [...trail.holders].flatMap((holder) => [
    blockAround(context, holder),
    DRAW.test(words) ? functionAround(context, holder) : undefined,
  ]);
  const texts = [...new Set(around)].map((node) => (node ? context.textOf(node) : ''));
  return MONEY.test(wordsOf([words, context.fileOf(source), ...texts])) ? 'wager' : 'unclear';
}

export function isNamedLikeSecret(names: readonly string[]): boolean {
  return SECRET.test(wordsOf(names).replace(NOT_SECRET, ''));
}

export function isNamedLikeId(names: readonly string[]): boolean {
  return ID.test(wordsOf(names.filter(Boolean).slice(0, 1)));
}

/** Whether the value names a file, or an entry that is being stored. */
export function isUsedAsName(context: MendContext, { steps }: Trail): boolean {
  return steps.some(({ parent, child }) => {
    if (isCallOf(context, parent, /^fs\.(promises\.)?\w+$/)) return parent.arguments[0] === child;
    if (parent.type === 'ObjectProperty') return parent.key === child;
    return isMember(parent) && parent.property === child && isAssignedTo(context, parent);
  });
}
