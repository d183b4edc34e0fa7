import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '../diagnosis/locator.js';
import { SQL_CLOCK, SQL_RANDOM } from '../diagnosis/patterns.js';
import { displace } from '../runtime/hosts.js';
import type { Outcome } from '../runtime/job.js';
import { replayPort } from '../runtime/npl.js';
import type { Runner } from '../runtime/runner.js';
import { isSame } from './consensus.js';
import { stopsLedger } from './verdict.js';

/** With three nodes, this leaves a coin flip in SQL a chance of 1 in 1,024 to pass a round. */
const SQL_RANDOM_TRIES = 8;
const IDLE_LEDGERS_LOOKED_AT = 3;

/** Waits until the real clock, which SQLite reads, shows another second. */
export const nextSecond = (): Promise<void> => sleep(1010 - (Date.now() % 1000));

/**
 * Nodes a few seconds apart agree on today's date, and three that start together share SQLite's
 * second. So when they agree, one of them runs the ledger again as a less likely host. Gives that
 * run if it came out differently.
 */
export async function takeSecondLook(
  outcome: Outcome,
  runner: Runner,
  locator: Locator,
): Promise<Outcome | undefined> {
  const { job, used, heard, uncontrolled, usesSqlite } = outcome;
  const { seqNo, users } = job.ledger;
  const isIdle = users.every(({ inputs }) => inputs.length === 0);
  if (isIdle && seqNo > IDLE_LEDGERS_LOOKED_AT) return undefined;
  if (uncontrolled.some(({ source }) => source === 'network')) return undefined;

  // Nodes that vote on their clocks may rightly refuse one that is a year out.
  const movesClock = used.has('clock') && !used.has('npl-order');
  const hasSqlClock = usesSqlite && locator.search(SQL_CLOCK).length > 0;
  const hasSqlRandom = usesSqlite && locator.search(SQL_RANDOM).length > 0;
  const isWorthOne = movesClock || hasSqlClock || used.has('time-zone') || used.has('locale');
  const host = displace(job.host, seqNo, movesClock);

  if (hasSqlClock) await nextSecond();
  for (let tries = hasSqlRandom ? SQL_RANDOM_TRIES : Number(isWorthOne); tries > 0; tries--) {
    const again = await runner.run({ ...job, host, isRerun: true }, replayPort(heard));
    if (again.faults.some(stopsLedger)) return undefined;
    if (!isSame(again, outcome)) return again;
  }
  return undefined;
}
