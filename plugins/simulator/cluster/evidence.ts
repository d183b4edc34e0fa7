import { pointsRunBy, type Coverage } from '../coverage/coverage.js';
import type { Problem } from '../report.js';
import { runAlone } from '../runtime/executor.js';
import type { Outcome } from '../runtime/job.js';
import { differingPaths } from '../runtime/tree.js';
import { isRecord } from '../scenario/values.js';
import type { Engine } from './engine.js';

type Gap = Omit<Problem, 'round'>;

/** How much may stay unreached when the inputs did no more than junk, and when there were none. */
const MAX_UNREACHED = { junk: 0.1, storedJunk: 0.3, noInput: 0.25 };
const JUNK_LEDGERS_RUN = 12;
const JUNK = { text: 'zqxjunk', number: 7919 };

export const isThrow = ({ kind }: Pick<Problem, 'kind'>): boolean =>
  kind === 'threw' || kind === 'crashed';

/** The same shape, with values that mean nothing. */
function junkLike(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(junkLike);
  if (isRecord(data))
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, junkLike(value)]));
  if (typeof data !== 'string') return typeof data === 'number' ? JUNK.number : data;
  try {
    return (
      JSON.stringify(junkLike(/^\s*[{[]/.test(data) ? JSON.parse(data) : undefined)) ?? JUNK.text
    );
  } catch {
    return JUNK.text;
  }
}

/** Whether agreement proves anything: that the contract ran, did its work, and understood an input. */
export class Evidence {
  private hasWorked = false;
  private isUnderstood = false;
  private isStored = false;
  private junkLedgers = 0;
  private readonly junkPoints = new Set<number>();
  /** Of the ledgers without inputs and with them: how many ran, and how many threw. */
  private readonly ledgers = { idle: { ran: 0, threw: 0 }, busy: { ran: 0, threw: 0 } };

  constructor(
    private readonly engine: Engine,
    private readonly coverage: Coverage,
  ) {}

  /** Takes the node whose state the cluster took. */
  add({ job, after, outputs, faults }: Outcome): void {
    this.hasWorked ||= outputs.flat().length > 0 || differingPaths(job.before, after).length > 0;
    const tally =
      this.ledgers[job.ledger.users.some(({ inputs }) => inputs.length > 0) ? 'busy' : 'idle'];
    tally.ran++;
    if (faults.some(isThrow)) tally.threw++;
  }

  /** For a search, which knows by itself what got through. */
  addKnown(outcome: Outcome, isUnderstood: boolean): void {
    this.add(outcome);
    this.isUnderstood ||= isUnderstood;
  }

  /** Runs the ledger again with junk for inputs, until real ones have done more than that. */
  async compareWithJunk(real: Outcome): Promise<void> {
    const { job, heard } = real;
    const { executor, users } = this.engine;
    const hasInput = job.ledger.users.some(({ inputs }) => inputs.length > 0);
    if (this.isUnderstood || !hasInput) return;
    if (this.coverage.unreachedShare(this.junkPoints) < MAX_UNREACHED.junk) return;
    // In a long run, only a ledger that reached more than junk has so far is worth another look.
    const isNew = (point: number): boolean => !this.junkPoints.has(point);
    if (this.junkLedgers++ >= JUNK_LEDGERS_RUN && !pointsRunBy(real).some(isNew)) return;

    const senders = job.ledger.users.map((user) => ({
      ...user,
      inputs: user.inputs
        .map(({ data }) => junkLike(data))
        .map((data) => ({ data, bytes: users.codec.encode(data) })),
    }));
    const ledger = { ...job.ledger, users: senders };
    const junk = await runAlone(executor, { ...job, ledger, isRerun: true }, heard);
    for (const point of pointsRunBy(junk)) this.junkPoints.add(point);
    this.isUnderstood = pointsRunBy(real).some(isNew);
    this.isStored ||= differingPaths(real.after, junk.after).length > 0;
  }

  /** Why agreement so far would prove nothing, if it would not. */
  findGap(): Gap | undefined {
    const { idle, busy } = this.ledgers;
    const { ran, threw } = busy.ran > 0 ? busy : idle;
    if (ran > 0 && threw === ran) {
      const which = busy.ran > 0 ? 'every ledger that had an input' : 'every ledger';
      return { kind: 'always-throws', message: `The contract threw in ${which}.` };
    }
    const message = this.findUntested();
    return message === undefined ? undefined : { kind: 'untested', message };
  }

  private findUntested(): string | undefined {
    if (!this.hasWorked) {
      return (
        'No consensus round gave an output or changed the state, so there was nothing to compare. ' +
        'Send inputs that the contract acts on.'
      );
    }
    if (this.engine.nodes.length < 2)
      return 'One node cannot disagree with itself. Run two or more.';
    const hasInput = this.ledgers.busy.ran > 0;
    const limit = MAX_UNREACHED[hasInput ? (this.isStored ? 'storedJunk' : 'junk') : 'noInput'];
    if (this.isUnderstood || this.coverage.unreachedShare(this.junkPoints) < limit)
      return undefined;
    const what = hasInput ? 'The inputs reached no line that junk would not' : 'No input was sent';
    return `${what}, and much of the contract never ran. Put commands that it knows into the scenario.`;
  }
}
