import { numbersOf, readAmount } from '../amounts.js';
import type { Clause } from '../clause.js';
import { lookUp } from '../lexicon.js';
import { familyOf, familyPayingIn, namedNetworks } from '../networks.js';
import { ask, call, needsWallet, onNetworks, orEarlier, say } from '../plan.js';
import type { Context, Plan, Planner, Slots } from '../plan.js';
import { isWholeTransfer, withoutBackground } from '../split.js';
import { is, type Token } from '../tokens.js';
import { isTicker } from '../topics.js';
import { COINS } from '../vocabulary/assets.js';

interface Reading {
  value?: string;
  doubt?: string;
}

function readRecipient(clause: Clause, { earlier, memory, wallet, awaiting }: Context): Reading {
  const found = awaiting === 'asset' ? [] : clause.all('address', 'ens', 'hex');
  const sender = found.find((token) => is(clause.beside(token, -1), 'from'));
  if (sender && sender.word !== wallet?.account.toLowerCase()) {
    return { doubt: 'I can only send from the account that you signed in with.' };
  }
  const [recipient, ...others] = found.filter((token) => token !== sender);
  if (others.length > 0) return { doubt: 'I see more than one address.' };
  const isExcluded = /\b(but|except|than|not|instead of)( to)?\W*$/i.test(
    clause.message.slice(0, recipient?.start ?? 0).slice(-20),
  );
  if (isExcluded) return { doubt: 'That address is the one that you do not want.' };
  if (recipient && /\bmy (address|wallet|account) is\b/.test(clause.opening))
    return { doubt: 'I send from the account that you signed in with.' };
  if (recipient?.kind === 'hex' || clause.first('hash')) {
    return { doubt: 'That is not a whole address: one has 40 hex digits after 0x.' };
  }
  if (/\bto myself\b/i.test(clause.text)) return { value: wallet?.account };
  const refersBack = /\bto (that|the same) (address|recipient|wallet|account)\b/.test(
    clause.opening,
  );
  const namesAnother =
    !recipient &&
    /\bto (?!\d|be\b|send\b|the same\b|that\b)/.test(clause.opening) &&
    (awaiting === undefined || clause.has('send'));
  const remembered = refersBack ? memory.address : namesAnother ? undefined : earlier.address;
  return { value: recipient?.raw ?? remembered };
}

/** Before a number, these make it a bound, a guess or some other sum than the one to send. */
const NOT_THE_SUM =
  /^(have|has|had|got|hold|own|sent|received|paid|owes|balance|keep|leave|except|but|minus|than|least|most|about|around|roughly|approximately|almost|nearly|under|over|up|by|at|in|after|within|gas|fee|nonce)$/;
/** After a number, these are no unit. */
const NOT_A_UNIT =
  /^(to|too|into|a|al|an|on|from|over|for|and|then|please|pls|now|instead|is|should|would|will|thanks|asap|rn|network|chain|recipient|address|su|en|sur|auf)$/;

/** The word that says what is counted, from those that follow `token`. */
function unitOf(clause: Clause, token: Token): Token | undefined {
  const unit = clause.tokens
    .slice(clause.tokens.indexOf(token) + 1)
    .find(({ word, variant }) => !/^(of|my|some|test|native)$/.test(word) && !variant);
  return unit?.kind === 'word' && !NOT_A_UNIT.test(unit.word) ? unit : undefined;
}

function readSum(clause: Clause, { earlier, awaiting }: Context): Reading {
  const [number, ...others] = numbersOf(clause);
  if (others.length > 0) return { doubt: 'I see more than one number.' };
  const isVague = clause.tokens.some(
    (token) =>
      is(token, 'vague') && !(number && token.word === 'some' && clause.beside(token, 1)?.coin),
  );
  if (isVague) return { doubt: 'I need the amount as a number.' };
  if (!number) return { value: earlier.amount };
  const lead = clause.slice(0, clause.tokens.indexOf(number)).all('word', 'address', 'mark');
  const before = lead.findLast(({ word }) => !/^(to|is|of|only|just|me|the)$/.test(word));
  const hasUnit = !!unitOf(clause, number);
  const isIntroduced =
    awaiting !== undefined ||
    before?.kind !== 'word' ||
    !!before.coin ||
    is(before, 'send', 'transaction', 'correction', 'price', 'with') ||
    /^(amount|it|them|him|her|exactly|over)$/.test(before.word);
  const isHedged = /[~≈<>≤≥±#]\s*$/.test(clause.message.slice(0, number.start).slice(-3));
  const isSentOver = before?.word === 'over' && is(clause.beside(before, -1), 'send');
  if (
    isHedged ||
    (!hasUnit && !isIntroduced) ||
    (NOT_THE_SUM.test(before?.word ?? '') && !isSentOver) ||
    clause.hasWord('more', 'less', 'extra')
  )
    return { doubt: `I am not sure that ${number.raw} is the amount to send.` };
  const { amount, doubt } = readAmount(clause, number);
  return { value: amount, doubt };
}

/** "Eht" is ETH, but "maticx" is a token of its own. */
const isSurelyItsCoin = ({ spelling, raw, word }: Token): boolean =>
  spelling === 'known' || word.length > 5 || raw.length <= word.length;

function readAsset(clause: Clause, { earlier, awaiting }: Context): string | undefined {
  if (awaiting === 'asset') {
    const answer =
      clause.first('address') ?? clause.tokens.find((token) => token.coin) ?? clause.first('word');
    return answer?.coin ?? answer?.raw ?? earlier.asset;
  }
  const [number] = numbersOf(clause);
  const unit = number && unitOf(clause, number);
  if (unit?.coin && isSurelyItsCoin(unit)) return unit.coin;
  // "5 FLOKI" and "5 ONE" must never turn into 5 ETH.
  if (unit && !/^(coins?|g?wei)$/.test(unit.word)) return unit.raw;
  const verb = clause.tokens[clause.indexOf('send')];
  const object = verb && unitOf(clause, verb);
  const isNamed =
    object &&
    clause.beside(object, 1)?.word === 'to' &&
    (object.spelling === 'unknown' || /^[A-Z]{2,6}$/.test(object.raw));
  if (isNamed && !object.coin && !is(object, 'same', 'money', 'balance')) return object.raw;
  const coin = clause.tokens.find(
    (token) =>
      token.coin && !token.family && !(token.isOtherNetwork && is(clause.beside(token, -1), 'on')),
  )?.coin;
  const token = clause.tokens.find((each) => is(each, 'artefact') || isTicker(each));
  return coin ?? token?.raw ?? earlier.asset;
}

const livesElsewhere = (coin: string): boolean =>
  Object.hasOwn(COINS, coin) &&
  !!COINS[coin]?.split(' ').some((word) => lookUp(word)?.isOtherNetwork);

function prepare(clause: Clause, context: Context, slots: Slots): Plan {
  const { address: to, amount, asset, networks = [] } = slots;
  if (networks.length > 1)
    return ask('networks', 'On which one of those networks?', { ...slots, networks: undefined });
  const isTokenName = (name: string): boolean =>
    /^0x|\p{Lu}/u.test(name) ||
    Object.hasOwn(COINS, name) ||
    context.awaiting === 'asset' ||
    context.known.some((each) => each.toLowerCase() === name);
  if (asset && (/^(tokens?|nfts?)$/i.test(asset) || !isTokenName(asset))) {
    return ask('asset', "Which token? Give its address, or a deployed contract's name.", slots);
  }
  if (asset && livesElsewhere(asset)) {
    const question = `${asset.toUpperCase()} has a network of its own, which I cannot reach. For a wrapped token, what is its address?`;
    return ask('asset', question, { ...slots, asset: 'token' });
  }
  const family = familyOf(networks[0] ?? context.wallet?.network);
  const isNative = asset === undefined || familyPayingIn(asset) !== undefined;
  if (asset && isNative && family && family.coin !== asset) {
    const question = `${networks[0] ?? 'Your network'} pays in ${family.coin.toUpperCase()}, not ${asset.toUpperCase()}. On which network shall I send it?`;
    return ask('networks', question, { ...slots, networks: undefined });
  }
  return onNetworks(clause, context, slots, (networkName) => [
    isNative
      ? call('prepareTransaction', { to, amount, networkName })
      : call('prepareTokenTransfer', { to, amount, token: asset, networkName }),
  ]);
}

export const planTransfer: Planner = (given, context) => {
  const asked = withoutBackground(given);
  const clause = isWholeTransfer(asked) ? asked : given;
  if (!context.wallet) return say(needsWallet('send a transaction'));
  if (/\b(send|pay|give|transfer) me\b/.test(clause.opening) || clause.hasWord('request'))
    return say('I can only send from your account. To be paid, give the sender your address.');
  if (
    (clause.forbids && clause.has('send')) ||
    /^(cancel|stop|abort|undo|reject)\b/.test(clause.opening)
  )
    return say('All right, I will not send anything.');
  if (
    clause.has('condition') ||
    clause.hasWord('tomorrow', 'tonight', 'later', 'daily', 'weekly', 'monthly')
  ) {
    return say(
      'I can only prepare one plain transfer, to be sent now: "send <amount> to <address>".',
    );
  }
  const [recipient, sum] = [readRecipient(clause, context), readSum(clause, context)];
  const slots: Slots = {
    address: recipient.value,
    amount: sum.value,
    asset: readAsset(clause, context),
    networks: orEarlier(namedNetworks(clause), context.earlier.networks),
  };
  const doubts = [sum.doubt, recipient.doubt].filter(Boolean);
  if (!slots.amount) {
    const question = `How much do you want to send${slots.address ? '' : ', and to which address'}?`;
    return ask('amount', [...doubts, question].join(' '), slots);
  }
  if (!slots.address)
    return ask('address', [...doubts, 'Which address should receive it?'].join(' '), slots);
  return prepare(clause, context, slots);
};
