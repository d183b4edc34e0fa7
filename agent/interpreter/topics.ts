import { isContractCall, parseCall } from './call-syntax.js';
import type { Clause } from './clause.js';
import { findContract } from './contracts.js';
import { namedNetworks } from './networks.js';
import { fold } from './spelling.js';
import { is, type Token } from './tokens.js';

/** `known` holds the names of contracts that the conversation has met. */
type Test = (clause: Clause, known: readonly string[]) => boolean;

const aboutContracts = (clause: Clause): boolean => clause.has('contract', 'solidity');
const hasRecipient = (clause: Clause): boolean => clause.all('address', 'ens', 'hex').length > 0;
const hasAmount = (clause: Clause): boolean =>
  clause.all('number').some((number) => !is(clause.beside(number, -1), 'recent'));

/** "How do I deploy?" asks for words. "How is gas on Base?" asks for a figure. */
const asksHow: Test = (clause, known) => {
  const namesAContract = !!findContract(clause, known);
  if (
    clause.first('hash') ||
    (clause.has('my') &&
      clause.has('contracts') &&
      !clause.has('howTo', 'explain') &&
      !clause.hasWord('where') &&
      !/^do you (store|keep|save)\b/.test(clause.opening))
  )
    return false;
  if (clause.has('help') && !(namesAContract && aboutContracts(clause))) {
    const hasJob =
      clause.has('write', 'balance', 'gas', 'price', 'send', 'deploy', 'audit', 'show', 'call') ||
      hasRecipient(clause);
    if (!hasJob) return true;
  }
  if (clause.has('supported'))
    return (
      (!clause.has('functions', 'balance', 'contracts', 'have') &&
        !(clause.has('my') && clause.has('wallet', 'money') && clause.has('howMuch'))) ||
      clause.has('app')
    );
  if (
    clause.has('model') ||
    (clause.has('keys') && !clause.has('show') && !clause.opening.startsWith('what'))
  )
    return true;
  if (clause.has('explain'))
    return !(
      namesAContract ||
      (clause.hasWord('my', 'mio', 'mi', 'mon', 'mein') &&
        aboutContracts(clause) &&
        !clause.has('howTo', 'deploy', 'audit', 'call'))
    );
  const how = clause.tokens[clause.indexOf('howTo')];
  if (how?.word === 'what_can') return !namesAContract && !clause.has('same');
  if (how?.word === 'where_can' && /\b(send|pay) me\b/.test(clause.opening)) return false;
  if (how) {
    const asksForAFigure =
      (clause.has('gas', 'price') &&
        !clause.has('you') &&
        /^(is|are)$/.test(clause.beside(how, 2)?.word ?? '')) ||
      /^hows$/i.test(fold(how.raw)) ||
      /^(about|is|are|high|low|expensive|cheap|costly|busy|congested|big|ist)$/.test(
        clause.beside(how, 1)?.word ?? '',
      );
    const asksHowItIsDone =
      /^how (is|are) .*\w{3}ed\b/.test(clause.opening) && !clause.has('deployed');
    return asksHowItIsDone ? !namesAContract : !asksForAFigure;
  }
  if (
    /^(should i|what happens|(which|what) (fiat )?(cryptocurrencies|cryptos|coins|currencies|networks|chains|blockchains) (can|do you|does))\b/.test(
      clause.opening,
    )
  )
    return true;
  const isAboutTheApp =
    /\b(do|did) you (use|get|store|keep|need|fetch|offer)\b|^(what|which) .* can you (do|perform|handle)\b/.test(
      clause.opening,
    ) ||
    (clause.hasWord('safe') && clause.has('you', 'app', 'current') && !aboutContracts(clause)) ||
    (/^(is|are|do|does|will|what|which)\b.*\bthis (app|application|tool|service|system)\b/.test(
      clause.opening,
    ) &&
      !clause.has('my'));
  if (isAboutTheApp) return true;
  const opensQuestion =
    /^(do|does|are|is|will|where|can i|must i|what(s| is| are) (an?|smart))\b/.test(clause.opening);
  const isConcrete =
    hasRecipient(clause) ||
    hasAmount(clause) ||
    namesAContract ||
    (clause.opening.startsWith('is it') && namedNetworks(clause).length > 0) ||
    clause.has('have', 'show') ||
    clause.hasWord('my', 'there');
  return (
    opensQuestion &&
    !isConcrete &&
    (clause.has('you', 'app', 'what') || !clause.has('gas', 'price', 'cost'))
  );
};

const asksForCode: Test = (clause) => {
  if (/^new (smart )?contract (for|that|to|with)\b/.test(clause.opening)) return true;
  const verb = clause.indexOf('write', 'want');
  const object = clause.indexOf('contract', 'solidity', 'artefact');
  if (verb < 0 || object < verb || clause.has('deployed') || hasRecipient(clause.slice(0, object)))
    return false;
  const between = clause.slice(verb + 1, object);
  const isOtherJob = between.has(
    'deploy',
    'call',
    'describe',
    'list',
    'send',
    'transaction',
    'functions',
    'balance',
    'price',
    'details',
    'upload',
  );
  const isAudit = between.has('audit') && !between.hasWord('secure');
  if (isOtherJob || isAudit || between.hasWord('about', 'of')) return false;
  if (between.hasWord('my') && !between.hasWord('own', 'first')) return false;
  // "I need ERC20 contract" leaves out its article.
  const namesAKind =
    between.tokens.length === 0 &&
    is(clause.tokens[object], 'artefact', 'solidity') &&
    clause.slice(object + 1).has('contract') &&
    !clause.has('contracts', 'functions', 'details', 'address', 'audit', 'balance');
  return (
    clause.has('write') ||
    namesAKind ||
    (!between.has('show') && between.hasWord('a', 'an', 'un', 'una', 'uno', 'einen'))
  );
};

/** "To 0x…", and "to this address 0x…". */
const followsTo = (clause: Clause, address: Token): boolean =>
  is(
    clause
      .slice(0, clause.tokens.indexOf(address))
      .tokens.findLast(
        (token) => !is(token, 'current', 'address', 'wallet') && token.word !== 'the',
      ),
    'to',
  );

const asksToSend: Test = (clause) => {
  const isPriceQuestion =
    (clause.has('howMuch', 'what') && clause.has('gas', 'cost')) ||
    /\b(gas|fees?|costs?) (to|for|of) (send|transfer|pay)/.test(clause.opening);
  if (isPriceQuestion || clause.hasWord('did', 'sent', 'received', 'paid')) return false;
  if (/\b(send|pay) me\b/.test(clause.opening) && !hasRecipient(clause)) return false;
  if (clause.has('send')) {
    const asksToBeTold = clause
      .without(clause.tokens.filter(({ word }) => word === 'funds'))
      .has('balance', 'price', 'gas', 'history', 'transactions', 'details', 'recent', 'have');
    return !asksToBeTold || (hasRecipient(clause) && hasAmount(clause));
  }
  const goesTo = clause.all('address', 'ens', 'hex').some((token) => followsTo(clause, token));
  if (clause.has('transaction')) {
    if (clause.has('show', 'details', 'recent', 'history', 'gas', 'cost', 'have')) return false;
    return goesTo || clause.has('prepare') || (hasAmount(clause) && clause.coins.length > 0);
  }
  return (
    hasRecipient(clause) &&
    hasAmount(clause) &&
    (goesTo || clause.hasWord('give')) &&
    !clause.has('transactions', 'history', 'gas', 'cost')
  );
};

const asksPrice: Test = (clause) => {
  const { coins, currencies } = clause;
  if (clause.has('price')) return true;
  if (coins.length === 0) return clause.has('howMuch') && clause.tokens.some(isTicker);
  return (
    currencies.length > 0 ||
    clause.has('howMuch', 'cost') ||
    /^(hows? (is )?\w+ doing|what(s| is) \w+ at)\b/.test(clause.opening)
  );
};

/** An unknown word in capitals, such as "FLOKI", or one that ends in "coin". */
export const isTicker = ({ spelling, raw, kind }: Token): boolean =>
  kind === 'word' && spelling === 'unknown' && /^([A-Z]{2,6}|\w+[cC]oin)$/.test(raw);

/** Thirty-two bytes may as well be a function's argument: "submit 0x… on Notary". */
const passesHash: Test = (clause, known) => {
  const { functionName, contract } = parseCall(clause, known);
  return clause.has('call')
    ? !!contract
    : !!functionName &&
        !clause.has('send', 'transaction', 'details') &&
        (!!contract || clause.hasWord('it'));
};

/** "Tx" for an address can only mean its history. */
const isOfAnAccount = (clause: Clause): boolean =>
  !clause.hasWord('hash') &&
  (!!clause.first('address', 'ens') || (!!clause.first('hex') && clause.has('address', 'wallet')));

/** Beside a price, "TRX" is Tron's coin and no transaction. */
const pricesTron = (clause: Clause): boolean =>
  clause.hasWord('trx') && clause.has('price', 'howMuch') && !clause.has('cost');

const onEvernode = (clause: Clause): boolean => clause.has('evernode', 'determinism');

/** The first test that passes gives the topic. */
const TOPICS = {
  explainError: (clause) =>
    /\b(te[cfm][A-Z_]{4,}|[A-Z]+_ERR|GUARD_VIOLATION)/.test(clause.text) ||
    (clause.has('error') &&
      (onEvernode(clause) || /^\W*explain\b.*error\s*:/is.test(clause.message))),
  settlement: (clause) =>
    clause.has('settlement') &&
    !clause.has('solidity') &&
    (clause.has('evernode', 'same') || /^(add|generate) settlement\b/.test(clause.opening)),
  hook: (clause) => clause.has('hook') && clause.has('evernode'),
  leaseCost: (clause) =>
    clause.has('lease', 'evernode', 'cluster', 'hosts') &&
    (clause.has('cost', 'howMuch') || (clause.has('lease') && clause.hasWord('evr'))) &&
    !clause.hasWord('cheap'),
  hosts: (clause) => clause.has('hosts') && !clause.has('deploy'),
  pattern: (clause) => clause.has('pattern') && (onEvernode(clause) || clause.hasWord('for')),
  simulate: (clause) =>
    clause.has('simulate') &&
    !clause.has('transaction', 'send') &&
    (onEvernode(clause) || clause.has('cluster', 'same', 'contract') || clause.tokens.length === 1),
  deployCommands: (clause) => clause.has('deploy') && clause.has('evernode', 'cluster'),
  generate: (clause) =>
    !clause.has('solidity') &&
    (clause.has('write')
      ? clause.has('evernode', 'templates')
      : clause.has('evernode') && /^(new|i (want|need) an?|give me an?)\b/.test(clause.opening)),
  templates: (clause) => clause.has('templates'),
  check: (clause) =>
    (clause.has('determinism') &&
      (!clause.hasWord('consensus') || clause.has('show', 'my', 'same', 'current', 'contract'))) ||
    (clause.has('evernode') && (clause.hasWord('check') || clause.has('audit'))) ||
    /^\W*((now|then|and|please)\s+)*check (it|that|the (code|project))\W*$/i.test(clause.text),
  help: asksHow,
  write: asksForCode,
  details: (clause, known) =>
    !!clause.first('hash') &&
    !passesHash(clause, known) &&
    !(clause.has('send') && hasAmount(clause)),
  call: (clause, known) =>
    isContractCall(clause, known) &&
    !(
      clause.has('functions', 'contracts') &&
      /^(what|which|list|show|are there)\b/.test(clause.opening) &&
      !clause.hasWord('return', 'returns')
    ),
  audit: (clause) =>
    (clause.has('audit') || (aboutContracts(clause) && clause.hasWord('safe'))) &&
    !clause.has('transaction', 'transactions', 'balance', 'history', 'wallet'),
  deploy: (clause) =>
    clause.has('deploy', 'upload') &&
    !clause.has('deployed') &&
    !/\b(did|have i)\b/.test(clause.opening) &&
    !(clause.has('contracts') && clause.has('list', 'show')),
  describe: (clause, known) => {
    if (clause.has('transaction', 'transactions')) return false;
    if (clause.has('describe', 'functions')) return !clause.has('app');
    const namesOne =
      !!findContract(clause, known) && !clause.has('contracts', 'balance', 'send', 'price', 'have');
    const asksAbout =
      clause.has('details', 'explain', 'howTo') || clause.hasWord('about', 'does', 'what_can_i_do');
    if (clause.first('address', 'hex') && !aboutContracts(clause)) return false;
    return (
      (namesOne && (asksAbout || (aboutContracts(clause) && clause.has('show', 'what')))) ||
      (asksAbout && aboutContracts(clause) && !clause.has('contracts'))
    );
  },
  contracts: (clause) =>
    clause.has('contracts', 'deployed') ||
    (aboutContracts(clause) &&
      clause.has('list', 'my', 'show') &&
      !clause.hasWord('solidity') &&
      !clause.has('send', 'balance', 'transactions')) ||
    (clause.has('deploy') && (clause.has('what') || /^(did|have) i\b/.test(clause.opening))),
  send: asksToSend,
  pastFee: (clause) =>
    clause.has('transaction', 'details') &&
    !clause.has('transactions') &&
    !isOfAnAccount(clause) &&
    (!!clause.first('hex') || (clause.has('gas') && clause.hasWord('did', 'paid', 'used'))),
  gas: (clause) =>
    clause.has('gas') ||
    (clause.has('cost', 'price') &&
      clause.has('transaction', 'transactions', 'send') &&
      !clause.has('recent') &&
      !pricesTron(clause)) ||
    (clause.has('cost') &&
      /\b(on|use|using)\b/.test(clause.opening) &&
      namedNetworks(clause).length > 0 &&
      clause.tokens.every(({ coin, family }) => !coin || family)),
  history: (clause) =>
    (clause.has('transactions', 'history') &&
      !(clause.has('price') && !clause.has('transactions'))) ||
    (clause.has('transaction') && clause.has('recent', 'list') && !clause.hasWord('hash')) ||
    (clause.has('transaction') && isOfAnAccount(clause) && !clause.has('details')) ||
    (clause.has('my') && clause.hasWord('sent', 'received')) ||
    (clause.has('my') && clause.has('recent') && clause.hasWord('done', 'did', 'happened')) ||
    (clause.hasWord('did') && (clause.has('send') || clause.hasWord('receive'))),
  balance: (clause) =>
    clause.has('balance') ||
    (clause.has('have') &&
      !clause.has('details', 'address') &&
      (clause.has('howMuch', 'money', 'wallet') ||
        clause.coins.length > 0 ||
        hasRecipient(clause) ||
        clause.hasWord('tokens'))) ||
    (hasRecipient(clause) && clause.has('howMuch')) ||
    (/^how much \w+ (am|do) i\b/.test(clause.opening) &&
      clause.coins.length > 0 &&
      clause.currencies.length === 0) ||
    (clause.tokens.some((token) => token.coin && clause.beside(token, -1)?.word === 'my') &&
      !clause.has('address', 'wallet', 'price', 'network')) ||
    (hasRecipient(clause) &&
      clause.coins.length > 0 &&
      !hasAmount(clause) &&
      clause.hasWord('in', 'of')) ||
    (clause.has('wallet') && clause.hasWord('empty', 'amount')) ||
    (clause.has('wallet') && (clause.has('howMuch', 'price') || /\bin my\b/i.test(clause.text))),
  someTransaction: (clause) =>
    (clause.has('transaction') && !pricesTron(clause)) || clause.hasWord('hash'),
  price: asksPrice,
  switch: (clause) =>
    clause.has('switch') && (clause.has('network') || namedNetworks(clause).length > 0),
  whereAmI: (clause) =>
    clause.has('network') &&
    clause.has('what', 'show') &&
    clause.has('my', 'current') &&
    !clause.has('address') &&
    namedNetworks(clause).length === 0,
  address: (clause) =>
    clause.has('address') ||
    /^where can .*\b(send|pay) me\b/.test(clause.opening) ||
    (clause.has('wallet') && clause.has('my', 'show', 'what')) ||
    /who am i/i.test(clause.text),
  ping: (clause) => clause.has('ping'),
} satisfies Record<string, Test>;

export type Topic = keyof typeof TOPICS;

export interface Request {
  topic?: Topic;
  clause: Clause;
}

export const topicOf = (clause: Clause, known: readonly string[]): Topic | undefined =>
  (Object.keys(TOPICS) as Topic[]).find((topic) => TOPICS[topic](clause, known));
