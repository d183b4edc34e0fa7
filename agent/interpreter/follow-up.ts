import type { Clause } from './clause.js';
import { findContract } from './contracts.js';
import { namedNetworks, unknownNetwork } from './networks.js';
import type { Slots } from './plan.js';
import { isTicker, type Request, type Topic } from './topics.js';

/** The last request, and what it is waiting for, if anything. */
export interface Thread {
  topic: Topic;
  slots: Slots;
  awaiting?: keyof Slots;
}

const hasNetwork = (clause: Clause): boolean =>
  namedNetworks(clause).length > 0 || !!unknownNetwork(clause) || clause.has('network');
const hasAddress = (clause: Clause): boolean => !!clause.first('address', 'ens', 'hex');
const hasCoin = (clause: Clause): boolean =>
  clause.coins.length > 0 || clause.tokens.some(isTicker);
const isShort = (clause: Clause): boolean =>
  clause.all('word').length <= 4 && !clause.has('what', 'howTo');

const ANSWERS: Partial<Record<keyof Slots, (clause: Clause) => boolean>> = {
  networks: hasNetwork,
  address: (clause) =>
    hasAddress(clause) ||
    !!clause.first('number') ||
    hasNetwork(clause) ||
    clause.hasWord('myself'),
  amount: (clause) =>
    hasAddress(clause) || !!clause.first('number') || hasNetwork(clause) || clause.has('vague'),
  hash: (clause) => !!clause.first('hash', 'hex') || hasNetwork(clause),
  coins: hasCoin,
  functionName: (clause) =>
    isShort(clause) || (clause.has('functions') && !clause.has('what', 'howTo')),
  contract: (clause) => isShort(clause) || (!!findContract(clause) && !clause.has('what', 'howTo')),
  args: (clause) => isShort(clause) || !!clause.first('number', 'address', 'quoted', 'list'),
  limit: (clause) => !!clause.first('number'),
  lease: (clause) => !!clause.first('number'),
  template: (clause) => !clause.has('what', 'howTo'),
};

/** Topics that an answer seems to have when it only labels a value: "address: 0x…", "value 1". */
function isLabel({ topic, clause }: Request, thread: Thread): boolean {
  if (topic === undefined) return true;
  if (topic === thread.topic) {
    const isWhole =
      topic === 'send' ? hasAddress(clause) && !!clause.first('number') : clause.has('call');
    return !isWhole;
  }
  if (topic === 'details') return thread.awaiting === 'hash';
  if (thread.topic === 'call' && !clause.has('show', 'what', 'list')) {
    return (
      ['send', 'address', 'price', 'describe', 'contracts'].includes(topic) &&
      !clause.hasWord('describe') &&
      !(topic === 'send' && clause.coins.length > 0 && hasAddress(clause))
    );
  }
  if (thread.awaiting === 'template') return topic === 'write' || topic === 'templates';
  return topic === 'address' && hasAddress(clause);
}

/** What may change when a finished request is asked again: "and on Base?", "in euros". */
const VARIATIONS: Partial<Record<Topic, (clause: Clause, known: readonly string[]) => boolean>> = {
  balance: (clause) => hasNetwork(clause) || hasAddress(clause) || hasCoin(clause),
  history: (clause) => hasNetwork(clause) || hasAddress(clause),
  gas: (clause) => hasNetwork(clause) || hasCoin(clause),
  details: hasNetwork,
  contracts: hasNetwork,
  price: (clause) => hasCoin(clause) || clause.currencies.length > 0,
  describe: (clause, known) =>
    !!findContract(clause, known) || clause.hasWord('first', 'second', 'third', 'last'),
  leaseCost: (clause) => !!clause.first('number'),
};

/** "Make it 2 instead", "actually, send it to 0x…", "actually on Base". */
const correctsTransfer = ({ topic, clause }: Request): boolean =>
  (topic === undefined || ['send', 'address', 'switch'].includes(topic)) &&
  clause.has('correction') &&
  (hasAddress(clause) || !!clause.first('number') || (hasNetwork(clause) && topic !== 'switch'));

/**
 * The thread that a request goes on with, if any. A finished transfer goes on only if it is
 * corrected in so many words: to repeat it for a fragment would be guessing.
 */
export function threadFor(
  request: Request,
  thread: Thread | undefined,
  known: readonly string[],
): Thread | undefined {
  if (!thread) return undefined;
  const { clause, topic } = request;
  if (thread.awaiting) {
    const answers = ANSWERS[thread.awaiting] ?? isShort;
    if (
      !answers(clause) ||
      !isLabel(request, thread) ||
      (clause.has('greeting', 'thanks') && !clause.first('number', 'address'))
    )
      return undefined;
    return thread.topic === 'templates' ? { ...thread, topic: 'generate' } : thread;
  }
  if (thread.topic === 'send') return correctsTransfer(request) ? thread : undefined;
  const labelsAnAddress = topic === 'address' && hasAddress(clause) && !clause.has('show');
  if (labelsAnAddress && ['balance', 'history'].includes(thread.topic)) return thread;
  if (topic !== undefined) return undefined;
  if (thread.topic === 'contracts' && VARIATIONS.describe?.(clause, known))
    return { topic: 'describe', slots: {} };
  const varies = VARIATIONS[thread.topic];
  return varies && (varies(clause, known) || clause.has('again')) ? thread : undefined;
}
