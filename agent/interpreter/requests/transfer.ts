import { numbersOf, readAmount } from '../amounts.js';
import type { Clause } from '../clause.js';
import { familyOf, familyPayingIn, namedNetworks } from '../networks.js';
import { ask, call, needsWallet, onNetworks, orEarlier, say } from '../plan.js';
import type { Context, Plan, Planner, Slots } from '../plan.js';
import { is } from '../tokens.js';

interface Reading {
  value?: string;
  doubt?: string;
}

function readRecipient(clause: Clause, { earlier, wallet, awaiting }: Context): Reading {
  const found = awaiting === 'asset' ? [] : clause.all('address', 'ens', 'hex');
  const sender = found.find((token) => is(clause.beside(token, -1), 'from'));
  if (sender && sender.word !== wallet?.account.toLowerCase()) {
    return { doubt: 'I can only send from the account that you signed in with.' };
  }
  const [recipient, ...others] = found.filter((token) => token !== sender);
  if (others.length > 0) return { doubt: 'I see more than one address.' };
  if (recipient?.kind === 'hex' || clause.first('hash')) {
    return { doubt: 'That is not a whole address: one has 40 hex digits after 0x.' };
  }
  if (/\bto myself\b/i.test(clause.text)) return { value: wallet?.account };
  return { value: recipient?.raw ?? earlier.address };
}

function readSum(clause: Clause, { earlier }: Context): Reading {
  const [number, ...others] = numbersOf(clause);
  if (others.length > 0) return { doubt: 'I see more than one number.' };
  if (clause.has('vague')) return { doubt: 'I need the amount as a number.' };
  if (!number) return { value: earlier.amount };
  const { amount, doubt } = readAmount(clause, number);
  return { value: amount, doubt };
}

function readAsset(clause: Clause, { earlier, awaiting }: Context): string | undefined {
  if (awaiting === 'asset') {
    const answer =
      clause.first('address') ?? clause.tokens.find((token) => token.coin) ?? clause.first('word');
    return answer?.coin ?? answer?.raw ?? earlier.asset;
  }
  const [number] = numbersOf(clause);
  const unit =
    number &&
    clause.tokens.slice(clause.tokens.indexOf(number) + 1).find(({ word }) => word !== 'of');
  // "5 FLOKI" must never turn into 5 ETH.
  if (unit && (unit.spelling === 'unknown' || is(unit, 'artefact'))) return unit.raw;
  const coin =
    unit?.coin ??
    clause.tokens.find((token) => token.coin && !token.family && !token.isOtherNetwork)?.coin;
  return coin ?? clause.tokens.find((token) => is(token, 'artefact'))?.raw ?? earlier.asset;
}

function prepare(clause: Clause, context: Context, slots: Slots): Plan {
  const { address: to, amount, asset, networks = [] } = slots;
  if (networks.length > 1)
    return ask('networks', 'On which one of those networks?', { ...slots, networks: undefined });
  if (asset && /^(tokens?|nfts?)$/i.test(asset)) {
    return ask('asset', "Which token? Give its address, or a deployed contract's name.", slots);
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

export const planTransfer: Planner = (clause, context) => {
  if (!context.wallet) return say(needsWallet('send a transaction'));
  if (clause.has('not') && clause.has('send')) return say('All right, I will not send anything.');
  if (clause.has('condition')) {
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
