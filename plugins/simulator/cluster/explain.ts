import { diagnose } from '../diagnosis/diagnose.js';
import { describeDifferences } from '../diagnosis/diff.js';
import type { Divergence } from '../report.js';
import type { Vote } from './consensus.js';
import type { Engine } from './engine.js';

/** What differs between the nodes, and why. */
export async function explainSplit(
  { executor, locator, users }: Engine,
  { usual, odd, ...facts }: NonNullable<Vote['split']>,
): Promise<Omit<Divergence, 'round'>> {
  const rerun = [usual, odd].find(({ job }) => job.isRerun)?.job.node;
  const causes = await diagnose(usual, odd, executor, locator);
  const circumstance = causes.every(({ source }) => source === 'sql')
    ? 'run again. Nodes here share the clock that SQLite reads and real ones do not, so expect more of them to differ'
    : 'run again as a less likely host, so a real cluster may hold for a while first';
  const caveat = rerun ? ` Node ${rerun} differed only when ${circumstance}.` : '';
  return {
    ...facts,
    explanation: facts.explanation + caveat,
    diff: await describeDifferences(usual, odd, users.codec),
    causes,
  };
}
