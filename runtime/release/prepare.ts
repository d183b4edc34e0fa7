// New code's half of a switch: it opens the state that the old code left, and writes nothing.
import type { App } from '../app.js';
import { Halt } from '../errors.js';
import { openSession, type RoundContext } from '../round.js';
import { Disk } from '../storage/disk.js';
import type { Failure, Prepared } from './program.js';

function failureOf(cause: unknown, code: string, error: string): Failure {
  // A halt's words are the runtime's own. Another error's may differ between nodes.
  if (!(cause instanceof Halt)) return { code, error, cause };
  return cause.code === 'state-unreadable'
    ? { code, error: `${error} ${cause.reason}` }
    : { code: cause.code, error: cause.reason };
}

export async function prepare(app: App, ctx: RoundContext): Promise<Prepared | Failure> {
  let stage = { code: 'migration-failed', error: 'It cannot open or migrate the state.' };
  try {
    const disk = new Disk();
    const session = await openSession(app, ctx, disk, true);
    const changes = [...disk.leftOver(), ...session.changes()];
    // A step that throws is only logged, so such code would serve without, say, its settlement.
    stage = { code: 'step-failed', error: 'Its beforeInputs or afterInputs throws on this state.' };
    const parts = [...(app.hooks ?? []), app.contract];
    const steps = [
      ...parts.map((part) => part.beforeInputs),
      ...parts.toReversed().map((part) => part.afterInputs),
    ];
    for (const step of steps) if (step) session.attempt(step);
    return { changes, policy: session.facts.config.liveUpgrade };
  } catch (cause) {
    return failureOf(cause, stage.code, stage.error);
  }
}
