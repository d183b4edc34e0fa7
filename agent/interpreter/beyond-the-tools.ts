import type { Clause } from './clause.js';
import { findContract } from './contracts.js';
import { namedNetworks } from './networks.js';
import { is } from './tokens.js';
import { isTicker, type Topic } from './topics.js';

const isAboutSomeoneElse = (clause: Clause): boolean =>
  !clause.has('my', 'wallet') &&
  (clause.hasWord('who', 'per') || (clause.hasWord('how_many', 'does') && clause.coins.length > 0));

const ordersAChange = (clause: Clause): boolean =>
  /^(can you )?(make|lower|raise|increase|decrease|reduce|double|set|turn)\b/.test(clause.opening);

/** From one network to another, or to a network with no account on it named. */
function isBridge(clause: Clause): boolean {
  if (namedNetworks(clause).length > 1 && clause.has('from') && clause.has('to')) return true;
  const goesToNetwork = clause.tokens.some(
    (token) =>
      token.family &&
      clause.beside(token, -1)?.word === 'to' &&
      !is(clause.beside(token, 1), 'address', 'wallet'),
  );
  return goesToNetwork && !clause.first('number');
}

function isNoQuote(clause: Clause): boolean {
  const isOfAnotherTime =
    /\b(in|by|of|since) (19|20)\d\d\b|\blast (year|month|week)\b/.test(clause.opening) ||
    clause.hasWord('will', 'ago', 'yesterday', 'highest', 'lowest', 'ath', 'why') ||
    clause.has('history');
  const namesACoin =
    clause.coins.length > 0 || clause.tokens.some(isTicker) || clause.has('money', 'artefact');
  if (namesACoin) {
    const isSwap =
      clause.hasWord('convert', 'exchange') &&
      !clause.has('price') &&
      clause.currencies.length === 0;
    return isOfAnotherTime || isSwap;
  }
  // With no coin, only "the price?" and "what is it worth?" are ours to ask about.
  const saysPrice = clause.tokens.some(({ word }) => /^(pri[cx]|pre[cz]|preis)/.test(word));
  return isOfAnotherTime || !(saysPrice || clause.has('same', 'current'));
}

/** Messages that have the words of a request, and ask for something that its tool does not do. */
export const BEYOND_THE_TOOLS: Partial<Record<Topic, (clause: Clause) => boolean>> = {
  price: (clause) => isNoQuote(clause) || ordersAChange(clause),
  gas: (clause) => clause.hasWord('why') || ordersAChange(clause),
  balance: (clause) =>
    clause.hasWord('best', 'safest') ||
    ordersAChange(clause) ||
    (clause.hasWord('convert', 'exchange', 'turn') && clause.coins.length > 1) ||
    (!clause.has('my') && clause.hasWord('who')),
  history: (clause) =>
    isAboutSomeoneElse(clause) ||
    (!clause.has('my', 'transaction', 'transactions', 'wallet', 'recent') && clause.hasWord('of')),
  address: (clause) =>
    (!clause.has('my', 'show', 'current', 'address') && !clause.hasWord('active')) ||
    clause.has('write', 'switch', 'opinion') ||
    clause.hasWord('new', 'open', 'number'),
  send: isBridge,
  call: (clause) => !clause.has('call', 'contract') && clause.hasWord('me'),
  describe: (clause) =>
    !clause.has('contract', 'functions', 'same') &&
    !clause.hasWord('smart_contract', 'first', 'second', 'last') &&
    !findContract(clause) &&
    (clause.coins.length > 0 || clause.has('solidity', 'you', 'network')),
  audit: (clause) =>
    (clause.has('network') && !clause.has('contract', 'solidity')) ||
    // A lesson in security, with no code to audit.
    (/^(what|which) are\b/.test(clause.opening) &&
      !clause.has('my', 'you', 'current', 'same') &&
      !/\bthe (smart )?(contract|code|file)\b/.test(clause.opening) &&
      !findContract(clause)),
  whereAmI: (clause) => !clause.has('my') && !clause.hasWord('current', 'connected', 'this'),
};
