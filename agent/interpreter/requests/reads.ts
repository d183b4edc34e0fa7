import type { Clause } from '../clause.js';
import { contractArguments, couldBeName, findContract, pickListed } from '../contracts.js';
import {
  familyOf,
  familyPayingIn,
  namedNetworks,
  networkOfCoin,
  unknownNetwork,
} from '../networks.js';
import { ask, askAboutNetwork, call, needsWallet, onNetworks, orEarlier, say } from '../plan.js';
import type { Context, Plan, Planner, Slots, Step } from '../plan.js';
import { withoutBackground } from '../split.js';
import { is } from '../tokens.js';
import { isTicker } from '../topics.js';

function impliedNetworks(clause: Clause, { wallet }: Context): string[] | undefined {
  const coin = clause.coins.find(familyPayingIn);
  const network =
    networkOfCoin(coin, wallet?.network) ??
    (coin === 'eth' && !wallet ? 'ethereum-mainnet' : undefined);
  return network ? [network] : undefined;
}

/** For the tools that take an address, which is the wallet's unless another is given. */
function forAccount(
  clause: Clause,
  context: Context,
  plan: (address?: string, networkName?: string) => Step,
): Plan {
  const refersBack = /\b(its|their|(that|the same) (address|wallet|account))\b/.test(
    clause.opening,
  );
  const remembered = context.earlier.address ?? (refersBack ? context.memory.address : undefined);
  const earlier = clause.hasWord('my', 'mine') ? undefined : remembered;
  // In "0x… paid me, what is my balance?" the address is someone else's.
  const asked = clause.hasWord('paid', 'sent', 'received', 'got', 'owes')
    ? withoutBackground(clause)
    : clause;
  const address =
    (asked.hasWord('my') ? asked : clause).first('address', 'ens', 'hex')?.raw ?? earlier;
  const networks = orEarlier(namedNetworks(clause), impliedNetworks(clause, context));
  const slots: Slots = { address, networks };
  if (!address && !context.wallet) {
    return ask('address', 'For which address? Paste one, or connect a wallet.', slots);
  }
  return onNetworks(clause, context, slots, (networkName) => [plan(address, networkName)]);
}

export const planBalance: Planner = (clause, context) => {
  const named = clause.tokens.find(
    (each) =>
      (each.coin && !each.family && !each.isOtherNetwork && !familyPayingIn(each.coin)) ||
      context.known.includes(each.raw),
  );
  const answer = context.awaiting === 'asset' ? clause.first('address', 'word') : undefined;
  const token = (answer ?? named)?.raw ?? (context.awaiting && context.earlier.asset);
  const plan = forAccount(clause.without([answer]), context, (address, networkName) =>
    token
      ? call('getTokenBalance', { address, token, networkName })
      : call('getBalance', { address, networkName }),
  );
  return { ...plan, slots: { ...plan.slots, asset: token } };
};

export const planHistory: Planner = (clause, context) => {
  const limit = clause.all('number').find((number) => is(clause.beside(number, -1), 'recent'))?.raw;
  return forAccount(clause, context, (address, networkName) =>
    call('getTransactions', { address, networkName, limit }),
  );
};

export const planGas: Planner = (clause, context) =>
  onNetworks(clause, context, { networks: impliedNetworks(clause, context) }, (networkName) => [
    call('getGasPrice', { networkName }),
  ]);

export const planDetails: Planner = (clause, context) => {
  const refersBack = clause.has('same', 'current', 'again') && !clause.has('not');
  const hashes = clause.all('hash', 'hex').map(({ raw }) => raw);
  const hash = hashes[0] ?? context.earlier.hash ?? (refersBack ? context.memory.hash : undefined);
  if (!hash) {
    const question =
      'Which transaction? Paste its hash, or ask for your recent transactions to find it.';
    return ask('hash', question, {
      networks: orEarlier(namedNetworks(clause), context.earlier.networks),
    });
  }
  return onNetworks(clause, context, { hash }, (networkName) =>
    [hash, ...hashes.slice(1)].map((each) =>
      call('getTransactionDetails', { hash: each, networkName }),
    ),
  );
};

export const planPrice: Planner = (clause, { earlier, memory, wallet }) => {
  const withoutPlaces = clause.without(
    clause.tokens.filter((token) => token.family && clause.beside(token, -1)?.word === 'on'),
  );
  const named = [...withoutPlaces.coins, ...clause.tokens.filter(isTicker).map(({ word }) => word)];
  const ofNetwork = familyOf(namedNetworks(clause)[0] ?? memory.network ?? wallet?.network)?.coin;
  const refersBack =
    clause.has('same', 'current') || clause.hasWord('native') || clause.currencies.length > 0;
  const remembered = refersBack
    ? (memory.coins ??
      (ofNetwork && clause.has('same', 'current', 'network') ? [ofNetwork] : undefined))
    : undefined;
  const coins = orEarlier(named, earlier.coins ?? remembered);
  const currencies = orEarlier(clause.currencies, earlier.currencies);
  if (!coins) return ask('coins', 'The price of which coin?', { currencies });
  const steps = coins.map((crypto) =>
    call('getPrice', { crypto, currencies: currencies?.join(',') }),
  );
  return { steps, slots: { coins, currencies } };
};

export const planAddress: Planner = (clause, { wallet }) => {
  const name = clause.first('ens')?.raw;
  if (name) return { steps: [call('resolveName', { name })] };
  const address = clause.first('address')?.raw;
  return address || wallet
    ? { steps: [call('showAddress', { address })] }
    : say(needsWallet('see its address'));
};

export const planContracts: Planner = (clause, context) => {
  const userAddress = clause.first('address')?.raw;
  const list = (networkName?: string): Step[] => [
    call('listDeployedContracts', { userAddress, networkName }),
  ];
  const hasPlace =
    namedNetworks(clause).length > 0 || unknownNetwork(clause) || clause.has('network');
  return hasPlace && !clause.hasWord('networks', 'chains')
    ? onNetworks(clause, context, {}, list)
    : { steps: list() };
};

export const planDescribe: Planner = (clause, context) => {
  const { known, memory, earlier } = context;
  const listed = pickListed(clause, memory.listed);
  const stranger = unknownNetwork(clause);
  const named =
    findContract(clause, known) ??
    clause.without([stranger]).tokens.find((token) => couldBeName(token) && !is(token, 'describe'));
  const contract = listed?.contractAddress ?? named?.raw ?? earlier.contract ?? memory.contract;
  const [networkName] = listed ? [listed.networkName] : namedNetworks(clause);
  if (stranger && stranger !== named && !networkName)
    return askAboutNetwork(stranger.raw, { contract });
  return {
    steps: [call('describeContracts', { ...contractArguments(contract), networkName })],
    slots: { contract, networks: networkName ? [networkName] : undefined },
  };
};

export const planSwitch: Planner = (clause, { wallet }) => {
  if (!wallet) return say(needsWallet('choose its network'));
  const network = namedNetworks(clause).at(-1);
  return network ? { steps: [{ switchTo: network }] } : ask('networks', 'To which network?', {});
};
