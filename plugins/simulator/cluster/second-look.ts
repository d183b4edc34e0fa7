import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Locator } from '../diagnosis/locator.js';
import { ACTIVE_ON, SQL_CLOCK, SQL_RANDOM } from '../diagnosis/patterns.js';
import type { Source } from '../report.js';
import { runAlone, type Executor } from '../runtime/executor.js';
import { makeExtreme, relocate } from '../runtime/hosts.js';
import type { Outcome } from '../runtime/job.js';
import { isSame } from './consensus.js';
import { stopsLedger } from './verdict.js';

/** With three nodes, this leaves a coin flip in SQL a chance of 1 in 1,024 to pass a round. */
export const SQL_RANDOM_TRIES = 8;
const TRIES_FOR_A_NEW_SOURCE = 3;
const IDLE_LEDGERS_LOOKED_AT = 3;
const OF_PLACE: Source[] = ['time-zone', 'locale'];
const OF_MACHINE: Source[] = ['clock', 'random', 'host', 'file-metadata', 'active-on'];

/** Waits until the real clock, which SQLite reads, shows another second. */
export const nextSecond = (): Promise<void> => sleep(1010 - (Date.now() % 1000));

/**
 * Nodes a few seconds apart agree on today's date, none of them is short of memory, and three that
 * start together share SQLite's second. So when they agree, one of them runs the ledger again as a
 * less likely host.
 */
export class SecondLook {
  private readonly seen = new Set<Source>();
  private turn = 0;
  private firstSeqNo = 1;
  private lastSeqNo = 0;

  constructor(
    private readonly executor: Executor,
    private readonly locator: Locator,
  ) {}

  /** The outcomes to vote on: if all agree, the last gives way to a rerun that does not. */
  async review(outcomes: Outcome[]): Promise<Outcome[]> {
    const last = outcomes.at(-1);
    if (!last || outcomes.length < 2 || !outcomes.every((outcome) => isSame(outcome, last)))
      return outcomes;
    const other = await this.take(last);
    return other ? outcomes.with(-1, other) : outcomes;
  }

  /** Gives the rerun, if one came out differently. */
  private async take(outcome: Outcome): Promise<Outcome | undefined> {
    const { job, used, heard, sent, uncontrolled, usesSqlite } = outcome;
    const isIdle = job.ledger.users.every(({ inputs }) => inputs.length === 0);
    // The ledger after a skip is the one at which a deadline has passed.
    if (job.ledger.seqNo !== this.lastSeqNo + 1) this.firstSeqNo = job.ledger.seqNo;
    this.lastSeqNo = job.ledger.seqNo;
    if (isIdle && job.ledger.seqNo >= this.firstSeqNo + IDLE_LEDGERS_LOOKED_AT) return undefined;
    if (uncontrolled.some(({ source }) => source === 'network')) return undefined;

    // Nodes that vote may rightly refuse one whose clock is a year out.
    const votes = used.has('npl-order');
    const sources = (votes ? OF_PLACE : [...OF_PLACE, ...OF_MACHINE]).filter(
      (source) => used.has(source) || (source === 'active-on' && this.mentions(ACTIVE_ON)),
    );
    const hasSqlClock = usesSqlite && this.mentions(SQL_CLOCK);
    const tries = Math.max(
      usesSqlite && this.mentions(SQL_RANDOM) ? SQL_RANDOM_TRIES : 0,
      sources.some((source) => !this.seen.has(source)) ? TRIES_FOR_A_NEW_SOURCE : 0,
      Number(hasSqlClock || sources.length > 0),
    );
    for (const source of sources) this.seen.add(source);

    if (hasSqlClock) await nextSecond();
    for (let tried = 0; tried < tries; tried++) {
      const host = (votes ? relocate : makeExtreme)(job.host, this.turn++);
      const again = await runAlone(this.executor, { ...job, host, isRerun: true }, heard);
      // Had it sent other messages, it would also have heard others than those replayed.
      const isVoid = again.faults.some(stopsLedger) || !isDeepStrictEqual(again.sent, sent);
      if (isVoid) return undefined;
      if (!isSame(again, outcome)) return again;
    }
    return undefined;
  }

  private mentions(pattern: RegExp): boolean {
    return this.locator.search(pattern).length > 0;
  }
}
