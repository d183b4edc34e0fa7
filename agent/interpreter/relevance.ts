import { parseCall } from './call-syntax.js';
import type { Clause } from './clause.js';
import { findContract } from './contracts.js';
import { namedNetworks, unknownNetwork } from './networks.js';
import { isIdentifier, type Token } from './tokens.js';
import { isTicker, type Request, type Topic } from './topics.js';

const EVERNODE_TOPICS: readonly Topic[] = ['explainError', 'generate', 'check', 'deployCommands'];

/** Unknown words that the request itself accounts for: names, tickers and misspelt networks. */
function explainedWords(
  { topic, clause }: Request,
  known: readonly string[],
): (Token | undefined)[] {
  switch (topic) {
    case 'call':
      return [...clause.tokens];
    case 'describe':
    case 'contracts':
    case 'audit':
    case 'deploy': {
      const files = clause.tokens.filter((token) => clause.beside(token, 2)?.word === 'sol');
      return [
        findContract(clause, known),
        parseCall(clause).functionName,
        unknownNetwork(clause),
        ...files,
      ];
    }
    case 'price':
      return clause.tokens.filter(isTicker);
    case 'help':
      return [unknownNetwork(clause), ...clause.tokens.filter(isIdentifier)];
    default:
      return [unknownNetwork(clause)];
  }
}

/** Something that has no daily sense: a network, a coin, an address, "smart contract". */
const isAnchored = (clause: Clause): boolean =>
  clause.has('solidity', 'evernode', 'deployed') ||
  clause.hasWord('gwei', 'tx', 'txs', 'txn', 'abi', 'mcp') ||
  clause.coins.length > 0 ||
  namedNetworks(clause).length > 0;

const isAboutThisApp = (clause: Clause): boolean =>
  clause.has('app') || clause.hasWord('your') || /\b(do|are) (you|u)\b/i.test(clause.message);

const namesAFeature = (clause: Clause): boolean =>
  clause.has(
    'balance',
    'gas',
    'price',
    'transaction',
    'transactions',
    'address',
    'wallet',
    'send',
  ) ||
  clause.has(
    'contract',
    'solidity',
    'deploy',
    'audit',
    'call',
    'functions',
    'supported',
    'details',
  );

function strangersAllowed({ topic, clause }: Request): number {
  if (topic === 'help')
    return isAboutThisApp(clause) &&
      (namesAFeature(clause) || isAnchored(clause) || clause.has('network'))
      ? 2
      : 0;
  if (topic === undefined) return 0;
  if (topic === 'pattern') return Infinity;
  return isAnchored(clause) || clause.has('hosts') ? 1 : 0;
}

/** A message with no topic may still be a follow-up, a greeting or a question about the app. */
function isFragment(clause: Clause): boolean {
  if (clause.has('app', 'greeting', 'thanks', 'again') || namesAFeature(clause)) return true;
  const asksWhatItIs = clause.has('what') && !clause.hasWord('about') && !clause.has('my', 'you');
  if (asksWhatItIs || clause.hasWord('best', 'better', 'good', 'safe')) return false;
  const isConversion =
    clause.currencies.length > 0 && !!clause.first('number') && !clause.coins.length;
  const hasValue =
    isAnchored(clause) || clause.currencies.length > 0 || !!clause.first('number', 'list');
  return (
    !isConversion &&
    (hasValue ||
      clause.has('network', 'same', 'current') ||
      clause.hasWord('first', 'second', 'amount'))
  );
}

function isInScope(request: Request, known: readonly string[]): boolean {
  const { topic, clause } = request;
  if (clause.has('evernode') || (topic && EVERNODE_TOPICS.includes(topic))) return true;
  if (topic === 'write') {
    const lead = clause.slice(0, clause.indexOf('contract', 'solidity', 'artefact'));
    if (clause.has('solidity'))
      return (
        !lead.has('everyday') ||
        (lead.hasWord('a', 'an') && !lead.hasWord('for', 'on', 'explaining'))
      );
    return !clause.has('everyday') && (clause.has('contract') || !clause.has('outOfScope'));
  }
  const { functionName, contract = findContract(clause, known) } = parseCall(clause, known);
  const isNamed =
    topic === 'call' || (topic === 'describe' && /^\p{Lu}/u.test(contract?.raw ?? ''));
  const others = isNamed ? clause.without([functionName, contract]) : clause;
  if (others.has('outOfScope') && !(topic === 'call' && clause.has('call'))) return false;
  if (clause.first('address', 'hash', 'hex', 'ens')) return true;
  if (others.has('everyday')) return false;
  if (
    clause.hasWord('convert', 'exchange') &&
    !clause.has('price') &&
    clause.currencies.length === 0
  )
    return false;

  const explained = explainedWords(request, known);
  const strangers = clause.tokens.filter(
    (token) => token.spelling === 'unknown' && token.word.length > 1 && !explained.includes(token),
  );
  if (strangers.length > strangersAllowed(request)) return false;
  if (topic === 'help')
    return (
      clause.has('help') ||
      isAboutThisApp(clause) ||
      namesAFeature(clause) ||
      clause.has('network', 'current')
    );
  if (topic === 'history')
    return (
      clause.has('my', 'transaction', 'transactions', 'wallet', 'recent') || !clause.hasWord('of')
    );
  return topic !== undefined || isFragment(clause);
}

/**
 * A request is relevant if it has a topic and its other words fit that topic. What gives away
 * "the balance of my diet" is not a list of diets, but that no request has a use for the word.
 */
export function isRelevant(
  message: Clause,
  requests: readonly Request[],
  known: readonly string[],
): boolean {
  const takesFreeText = requests.some(({ topic }) => topic === 'write' || topic === 'explainError');
  if (message.has('manipulation') && !(takesFreeText && message.indexOf('manipulation') > 2))
    return false;
  return requests.every((request) => isInScope(request, known));
}
