import { familyOf, familyPayingIn } from '../../language/scan.js';
import { has, is, type Token } from '../../language/tokens.js';
import type { Draft } from '../draft.js';
import { faultOf } from './numbers.js';

const SMALL_UNITS = new Map(Object.entries({ gwei: '1e-9', wei: '1e-18' }));
/** Before a number, these make it a guess, a time or a change, and not the sum to send. */
const HEDGE = /^(about|by|at|in|over|like|maybe|have|has|had|got)$/;

export const isNative = (token: Token | undefined): boolean =>
  !!familyPayingIn(token?.coin) || SMALL_UNITS.has(token?.word ?? '');

export const isTicker = (token: Token): boolean =>
  !!token.coin || !!token.isName || (/^[A-Z][A-Z\d]{1,9}$/.test(token.raw) && !!token.isUnknown);

/** The amount of a transfer, or the coins that go with a call. */
export function fillAmount(draft: Draft, name: string): void {
  for (const number of draft.free(
    ({ kind, isDuration, per, network }) => kind === 'number' && !isDuration && !per && !network,
  )) {
    const unit = draft.near(number, 1).find(({ variant, word }) => !variant && word !== 'test');
    const [before, previous] = [draft.beside(number, -1), draft.near(number, -1)[0]];
    const isHedged = HEDGE.test(before?.word ?? '') && !is(previous, 'send');
    const hasUnit = !!unit && (isNative(unit) || isTicker(unit) || is(unit, 'token'));
    const isIntroduced =
      previous?.kind !== 'word' ||
      !!previous.coin ||
      is(previous, 'send', 'transaction', 'amount', 'value', 'instead', 'it', 'their', 'to');
    if (name === 'amount' ? !hasUnit && !isIntroduced : !isNative(unit)) continue;
    const small = SMALL_UNITS.get(unit?.word ?? '');
    const fault =
      faultOf(number, true) ??
      (number.value?.isZero() ? 'The amount must be more than zero.' : undefined) ??
      (isHedged || before?.word === 'about'
        ? `I am not sure that ${number.raw} is the amount to send.`
        : undefined) ??
      ((before?.currency ?? unit?.currency)
        ? 'I do not convert money into coins for a payment.'
        : undefined);
    if (fault) draft.doubt(name, fault, number);
    else draft.take(name, number.value?.times(small ?? 1).toFixed(), number);
    if (small && !draft.field('token')) draft.use(unit);
  }
}

export function fillRecipient(draft: Draft): void {
  const { wallet, latest } = draft.context;
  for (const token of draft.free(({ kind }) => kind === 'address' || kind === 'ens')) {
    const lead = draft.near(token, -1).filter((each) => !is(each, 'address', 'wallet', 'it', 'my'));
    const isOwn = /\bmy (address|wallet|account) is\W*$/i.test(
      draft.context.message.slice(0, token.start),
    );
    if (!isOwn && !is(lead[0], 'from', 'sender')) draft.take('to', token.raw, token);
    else if (token.word === wallet?.account.toLowerCase()) draft.use(token);
    else draft.doubt('to', 'I can only send from the account that you signed in with.', token);
  }
  const { message } = draft.context;
  if (draft.values.has('to')) return;
  if (/\bto myself\b/i.test(message)) draft.take('to', wallet?.account);
  else if (
    /\bto (that|the same) (address|recipient|wallet|account)\b/i.test(message) &&
    latest.address
  )
    draft.take('to', latest.address);
}

/** "5 FLOKI" must never turn into 5 ETH, so a token's name is taken only by a tool for tokens. */
export function fillToken(draft: Draft): void {
  for (const token of draft.free((each) => isTicker(each) && !isNative(each) && !each.network)) {
    if (!token.isOtherNetwork) draft.take('token', token.coin?.toUpperCase() ?? token.raw, token);
    else
      draft.doubt('token', `${token.raw} has a network of its own, which I cannot reach.`, token);
  }
  for (const address of draft.free(({ kind }) => kind === 'address')) {
    if (draft.context.asked !== 'token' && !draft.follows(address, 'token')) continue;
    draft.values.delete('token');
    draft.take('token', address.raw, address);
  }
}

/** A native coin must be the network's own. For a read, "my BNB balance" means BNB's chain. */
export function matchCoinToNetwork(draft: Draft): void {
  const named = draft.get('networkName');
  const family = familyOf(named ?? draft.context.wallet?.network);
  const coins = draft.free((token) => !!familyPayingIn(token.coin));
  const coin =
    coins[0]?.coin ??
    (draft.context.earlier && draft.isWrite ? draft.context.latest.coin : undefined);
  const home = familyPayingIn(coin as string | undefined);
  if (
    !home ||
    draft.field('token', 'crypto') ||
    (has(draft.tokens, 'price') && !has(draft.tokens, 'gas'))
  )
    return;
  draft.use(...coins.filter((token) => token.coin === home.coin));
  if ((family?.coin ?? 'eth') === home.coin || (named && !family)) return;
  if (!named && !draft.isWrite) return draft.take('networkName', home.mainnet);
  draft.doubt(
    'networkName',
    `${String(named ?? 'Your network')} does not pay in ${home.coin.toUpperCase()}.`,
  );
}
