// A verdict in words, with what it rests on.
import { count } from '../../../web/format/text.js';
import type { Forks } from './forks.js';
import type { Findings } from './problems.js';
import { inSeconds, urlsOf } from './words.js';

export function summarise({ closing, watched, tip, unl, quorum }: Findings): string {
  const { inStep, notSeen, votesNeeded, survivesFailures } = quorum;
  const unseen = notSeen > 0 ? `, and ${notSeen} not seen` : '';
  const members = `UNL members: ${inStep} of ${unl.length} ${closing ? 'in step' : 'on that ledger'}${unseen}. A ledger needs ${votesNeeded}.`;
  const silence = `none seen after ledger ${tip}, for ${inSeconds(watched.silenceMs)}`;
  if (closing === undefined)
    return `It is unknown whether ledgers are closing. The last seen is ${tip}. ${members}`;
  if (!closing) return `Ledgers are not closing: ${silence}. ${members}`;
  const survives =
    survivesFailures === undefined
      ? 'How many more failures it survives depends on those not seen.'
      : `It survives ${survivesFailures > 0 ? count(survivesFailures, 'more failure') : 'no more failures'}.`;
  const pace = `${watched.ledgersClosed} in ${inSeconds(watched.watchedMs)}`;
  return `Ledgers are closing: ${pace}, up to ledger ${tip}. ${members} ${survives}`;
}

export function notesOn(findings: Findings, { uncompared }: Forks, isAssumed: boolean): string[] {
  const { closing, watched, nodes, quorum } = findings;
  const { threshold, notSeen, inStep, votesNeeded } = quorum;
  const observers = nodes.filter(({ inUnl, state }) => inUnl === false && state !== 'duplicate');
  const duplicates = nodes.filter(({ state }) => state === 'duplicate');
  return [
    isAssumed &&
      `A user port does not give consensus.threshold, so HotPocket's default of ${threshold}% is assumed.`,
    notSeen > 0 &&
      `The verdict does not cover the ${count(notSeen, 'UNL member')} that answered at none of the URLs.`,
    closing &&
      inStep + notSeen < votesNeeded &&
      `Ledgers close with fewer votes than ${threshold}% needs, so the threshold is probably lower.`,
    observers.length > 0 && `Not in the UNL, and so without a vote: ${urlsOf(observers)}.`,
    duplicates.length > 0 &&
      `Counted once, as another URL has the same key: ${urlsOf(duplicates)}.`,
    uncompared.length > 0 &&
      `Hashes were not compared, for lack of a common ledger: ${urlsOf(uncompared)}.`,
    closing &&
      watched.paceMs >= 3 * watched.roundTimeMs &&
      `The last ledgers came ${inSeconds(watched.paceMs)} apart, at a round time of ${inSeconds(watched.roundTimeMs)}. The contract or a host may be too slow for it.`,
  ].filter((note) => typeof note === 'string');
}
