/** Turns one input down. Its changes are undone, and its sender gets the code and the reason. */
export class Refusal extends Error {
  readonly code: string;
  readonly reason: string;

  constructor(code: string, reason: string) {
    super(reason);
    this.code = code;
    this.reason = reason;
  }
}

/** A fault that the operator has to repair. The state is left as it is. */
export class Halt extends Refusal {}

/** Refuses the input unless `condition` holds. */
export function ensure(condition: unknown, code: string, reason: string): asserts condition {
  if (!condition) throw new Refusal(code, reason);
}

export function unreadable(problem: string): Halt {
  return new Halt('state-unreadable', `${problem} Nothing was changed. Restore it from a backup.`);
}
