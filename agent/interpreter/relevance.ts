import { BEYOND_THE_TOOLS } from './beyond-the-tools.js';
import { parseCall } from './call-syntax.js';
import type { Clause } from './clause.js';
import { findContract } from './contracts.js';
import { namedNetworks, unknownNetwork } from './networks.js';
import { cut, isBackground } from './split.js';
import { is, isIdentifier, type Token } from './tokens.js';
import { isTicker, topicOf, type Request, type Topic } from './topics.js';

const EVERNODE_TOPICS: readonly Topic[] = [
  'explainError',
  'generate',
  'check',
  'deployCommands',
  'settlement',
];

/** Words that the request itself accounts for: names, tickers and misspelt networks. */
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
        ...clause.tokens.filter((token) => is(clause.beside(token, 1), 'functions')),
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

/** Something that has no daily sense: a network, a coin, "smart contract". */
const isAnchored = (clause: Clause): boolean =>
  clause.has('solidity', 'evernode', 'deployed') ||
  clause.hasWord('gwei', 'tx', 'txs', 'txn', 'abi', 'mcp', 'metamask', 'testnet') ||
  clause.coins.length > 0 ||
  namedNetworks(clause).length > 0;

/** "This app" and "the backend", but not "a React app" or "the solar system". */
const namesThisApp = (clause: Clause): boolean =>
  clause.hasWord('mcp') ||
  clause.tokens.some((token) => {
    const before = clause.beside(token, -1);
    const isOurs =
      is(before, 'current', 'you', 'app') ||
      /^(the|l|il|la|el|le|der|die|das)$/.test(before?.word ?? '');
    return is(token, 'app') && isOurs && clause.beside(token, 1)?.word !== 'of';
  });

const addressesThisApp = (clause: Clause): boolean =>
  namesThisApp(clause) ||
  clause.hasWord('your', 'here') ||
  clause.has('supported') ||
  /\b(do|are|can|ask) (you|u)\b|\b(use|is|does) this\b/i.test(clause.text);

const namesAFeature = (clause: Clause): boolean =>
  clause.has('balance', 'gas', 'price', 'transaction', 'transactions', 'address', 'wallet') ||
  clause.has('send', 'contract', 'solidity', 'deploy', 'audit', 'upload', 'functions', 'keys') ||
  clause.has('supported', 'details', 'call', 'confirm');

/** "My balance" and "gas price" are plain enough to bear a stray word. */
const isSetPhrase = (clause: Clause): boolean =>
  clause.tokens.some(
    (token) =>
      (is(token, 'balance', 'wallet', 'transaction', 'transactions', 'contracts') &&
        [-1, -2].some((offset) => is(clause.beside(token, offset), 'my', 'recent'))) ||
      (is(token, 'gas') && is(clause.beside(token, 1), 'price', 'gas')),
  );

/** "My diet balance", "the gas price in Texas": the stray word says what the request is about. */
function isSubject(clause: Clause, token: Token): boolean {
  const lead = clause.slice(0, clause.tokens.indexOf(token)).tokens;
  const before = lead.findLast(({ word }) => !['the', 'a', 'my'].includes(word));
  return (
    /^(of|in|at|for|on|with|from)$/.test(before?.word ?? '') ||
    is(clause.beside(token, 1), 'balance', 'wallet', 'transactions', 'contracts', 'history')
  );
}

function strangersAllowed({ topic, clause }: Request, strangers: readonly Token[]): number {
  if (topic === 'pattern') return Infinity;
  if (topic === 'help' || topic === undefined) {
    const isOurSubject = namesAFeature(clause) || isAnchored(clause) || clause.has('network');
    if (topic === undefined || !isOurSubject) return 0;
    return addressesThisApp(clause) ? 3 : Number(clause.has('my') && isAnchored(clause));
  }
  const isAboutAStranger = strangers.some((token) => isSubject(clause, token));
  if (isAnchored(clause) || clause.has('hosts')) return isAboutAStranger ? 1 : 3;
  return isSetPhrase(clause) && !isAboutAStranger ? 2 : 0;
}

/** "And on Base?", "0.5", "in euros": a value with next to nothing around it. */
function isBareValue(clause: Clause): boolean {
  const asksWhatItIs = clause.has('what') && !clause.hasWord('about') && !clause.has('my', 'you');
  const asksToBeTold = /\b(tell|give|get) me\b|\b(turn|compare)\b/.test(clause.opening);
  if (asksWhatItIs || asksToBeTold || clause.has('opinion', 'list', 'cluster')) return false;
  const numbers = clause.all('number');
  const asksToBePaid = /\b(send|pay|transfer|airdrop) me\b/.test(clause.opening);
  const isSwap = clause.hasWord('convert', 'exchange') && clause.coins.length > 1;
  if (asksToBePaid || isSwap) return false;
  if (isAnchored(clause)) return true;
  if (clause.currencies.length > 0) return numbers.length === 0 && !clause.hasWord('to');
  if (numbers.length > 0)
    return numbers.length === 1 && (/[.,]/.test(clause.text) || clause.has('with'));
  const pointsAtOne =
    clause.has('same', 'current') && (clause.has('network') || clause.all('word').length <= 4);
  return (
    pointsAtOne ||
    clause.has('artefact') ||
    !!clause.first('list') ||
    clause.hasWord('first', 'second', 'amount')
  );
}

/** A message with no topic may still be a follow-up, a greeting or a question about the app. */
function isFragment(clause: Clause): boolean {
  if (
    /^what(s| is) this$|\b(ask|tell) you\b|\byou (can|able|capable|offer|handle)\b/.test(
      clause.opening,
    )
  )
    return true;
  if (clause.has('greeting', 'thanks')) return !clause.has('howTo');
  if (clause.has('again') || (clause.has('app') && addressesThisApp(clause))) return true;
  const isPersonal = clause.has('my', 'you', 'current', 'same') || clause.all('word').length <= 2;
  return (
    (clause.has('contract', 'send', 'upload', 'details', 'wallet') && isPersonal) ||
    isBareValue(clause)
  );
}

/** "How do I deploy?" and "do you support Base?", but no schooling: "how does a wallet work?" */
function asksAboutUsingThis(clause: Clause): boolean {
  const wantsHelpWithAJob = /\bhelp me (to )?(?!out|please|understand|get|use|with this)\w/.test(
    clause.opening,
  );
  if (
    (clause.has('help') && !wantsHelpWithAJob) ||
    /\b(you|u) (work|do|able|capable|help|handle|use)\b/.test(clause.opening)
  )
    return true;
  const isOurSubject =
    namesAFeature(clause) ||
    clause.has('app', 'model') ||
    (clause.has('network') && !clause.has('write')) ||
    clause.hasWord('testnet', 'fiat');
  if (
    /\bwhat(s| is| are)? an? /.test(clause.opening) &&
    !clause.has('gas') &&
    !namesThisApp(clause)
  )
    return false;
  if (clause.hasWord('blockchain') && !addressesThisApp(clause) && !clause.has('my')) return false;
  if (addressesThisApp(clause)) return isOurSubject || clause.has('current');
  if (clause.has('opinion', 'price') && !clause.has('my')) return false;
  const isAboutUse =
    clause.has(
      'my',
      'current',
      'deploy',
      'deployed',
      'audit',
      'upload',
      'call',
      'gas',
      'confirm',
    ) || /^how (to|is|are)\b/.test(clause.opening);
  return isAboutUse && (clause.has('current') || (isOurSubject && !clause.has('app')));
}

function isCodeInScope(clause: Clause): boolean {
  const object = clause.indexOf('contract', 'solidity', 'artefact');
  const lead = clause.slice(0, object);
  if (lead.hasWord('about', 'explaining') || lead.has('prose')) return false;
  if (clause.has('solidity', 'functions', 'audit') || isAnchored(clause)) return true;
  if (clause.has('contract') && clause.hasWord('withdraw', 'mint')) return true;
  return !clause.has('everyday') && (clause.has('contract') || !clause.has('outOfScope'));
}

/** The request without the asides that say why it is made. */
function coreOf({ topic, clause }: Request, known: readonly string[]): Clause {
  const pieces = cut(clause);
  const asking = pieces.filter((piece) => topicOf(piece, known) === topic && !isBackground(piece));
  if (topic === undefined || asking.length === 0) return clause;
  const isAside = (piece: Clause): boolean =>
    !asking.includes(piece) &&
    (isBackground(piece) ||
      (!piece.has('outOfScope', 'everyday') &&
        asking.some((each) => isAnchored(each) || isSetPhrase(each))));
  const core = clause.without(pieces.filter(isAside).flatMap(({ tokens }) => tokens));
  // "I booked a hotel, what is the price?" takes its subject from the aside.
  return isAnchored(core) || isSetPhrase(core) ? core : clause;
}

function isInScope(whole: Request, known: readonly string[]): boolean {
  const { topic } = whole;
  if (whole.clause.has('evernode') || (topic && EVERNODE_TOPICS.includes(topic))) return true;
  if (topic === 'write') return isCodeInScope(whole.clause);
  const core = coreOf(whole, known);
  // A contract may be called Gold or Bank.
  const isKnownName = ({ raw }: Token): boolean => topic === 'balance' && known.includes(raw);
  const clause = core.without(core.tokens.filter(isKnownName));
  const request = { topic, clause };
  const { functionName, contract = findContract(clause, known) } = parseCall(clause, known);
  const isNamed =
    topic === 'call' || (topic === 'describe' && /^\p{Lu}/u.test(contract?.raw ?? ''));
  const others = isNamed ? clause.without([functionName, contract]) : clause;
  if (others.has('outOfScope') && !(topic === 'call' && clause.has('call'))) return false;
  if (clause.has('keys') && (topic !== 'help' || clause.has('write'))) return false;
  const explained = explainedWords(request, known);
  const strangers = clause.tokens.filter(
    (token) => token.spelling === 'unknown' && token.word.length > 1 && !explained.includes(token),
  );
  if (clause.first('address', 'hash', 'hex', 'ens'))
    return topic !== undefined || strangers.length === 0;
  if ((topic === 'help' || !topic) && namesThisApp(clause) && !clause.has('prose')) return true;
  if (
    /\b(do|did) (you|u) (think|know about|like|love|own|believe|prefer|feel)\b/.test(clause.opening)
  )
    return false;
  const isCoinTransfer = topic === 'send' && clause.coins.length > 0;
  if (others.has('everyday', 'prose') && !isCoinTransfer) return false;
  if (topic && BEYOND_THE_TOOLS[topic]?.(clause)) return false;
  if (strangers.length > strangersAllowed(request, strangers)) return false;
  if (topic === undefined) return isFragment(clause);
  return topic !== 'help' || asksAboutUsingThis(clause);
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
