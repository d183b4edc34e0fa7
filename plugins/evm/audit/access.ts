import { isDebit, isPayable, type Path, type Run, type Write } from './flow/effects.js';
import { soundsLikeInitializer, soundsLikeRole } from './flow/names.js';
import { isCaller, overlaps, type Guard, type Value } from './flow/values.js';

/** Who can reach what, in one contract. */
export class Access {
  readonly exposed: Run[];
  private readonly writes: Write[];

  constructor(readonly runs: readonly Run[]) {
    this.exposed = runs.filter(({ isExposed }) => isExposed);
    this.writes = this.exposed.flatMap(({ writes }) => writes);
  }

  /** An entry that anyone can get, such as a balance or a ticket, is no privilege. */
  private isOpenToAll(variable: string): boolean {
    const isOwnEntry = ({ slot, value, before }: Write): boolean =>
      slot.keys.some(isCaller) &&
      value.is !== 'zero' &&
      !before.facts.guards.some(
        ({ kind, variables }) => kind === 'identity' || variables.some(soundsLikeRole),
      );
    return (
      !soundsLikeRole(variable) &&
      this.writes.some(
        (write) => overlaps(write.slot.variable, variable) && (write.isUpdate || isOwnEntry(write)),
      )
    );
  }

  restricts({ kind, variables }: Guard): boolean {
    return kind === 'identity' || !variables.some((variable) => this.isOpenToAll(variable));
  }

  isGuarded({ facts }: Path): boolean {
    return facts.guards.some((guard) => this.restricts(guard));
  }

  /** The guard that relies on this variable, if any does. */
  guardTrusting(variable: string): Guard | undefined {
    return this.runs
      .flatMap(({ guards }) => [...guards])
      .find(
        (guard) =>
          guard.variables.some((trusted) => overlaps(trusted, variable)) && this.restricts(guard),
      );
  }

  /** Whether some function lets only the privileged give the variable a value of their choice. */
  isSetUnderGuard(variable: string): boolean {
    return this.writes.some(
      ({ slot, value, before, isUpdate }) =>
        slot.variable === variable &&
        !isUpdate &&
        isCallerChosen(value, before) &&
        this.isGuarded(before),
    );
  }

  /** Whether callers spend from their own entries in it, as from a balance. */
  isLedger(variable: string): boolean {
    return this.writes.some(
      (write) =>
        write.slot.variable === variable && isDebit(write) && write.slot.keys.some(isCaller),
    );
  }

  holdsDeposits(variable: string): boolean {
    return this.writes.some(
      ({ slot, value }) => slot.variable === variable && value.inputs.includes('msg.value'),
    );
  }

  /** Whether some other function tests the variable before it takes, pays or changes something else. */
  governs(variable: string, setter: Run): boolean {
    return this.exposed.some(
      (run) =>
        run !== setter &&
        run.checked.has(variable) &&
        (isPayable(run) || run.calls.length > 0 || run.writes.length > 0) &&
        run.writes.every(({ slot }) => slot.variable !== variable),
    );
  }

  /** Whether the function tests a flag and sets it for good, so that it runs only once. */
  runsOnce({ writes }: Run, { facts, trustedModifiers }: Path): boolean {
    const isSetOnce = ({ slot, isUpdate }: Write): boolean =>
      slot.keys.length === 0 &&
      !isUpdate &&
      writes.filter((other) => other.slot.variable === slot.variable).length === 1;
    const wasUnset = ({ slot }: Write): boolean => facts.unset?.includes(slot.variable) ?? false;
    return (
      trustedModifiers.some(soundsLikeInitializer) ||
      writes.some((write) => isSetOnce(write) && wasUnset(write))
    );
  }

  /** A write by which anyone can put a value of their choice in one of these variables. */
  openWriteTo(variables: readonly string[]): Write | undefined {
    return this.exposed
      .flatMap((run) =>
        run.writes.filter(({ before }) => !this.isGuarded(before) && !this.runsOnce(run, before)),
      )
      .find(
        ({ slot, value, before }) =>
          variables.some((variable) => overlaps(variable, slot.variable)) &&
          isCallerChosen(value, before),
      );
  }
}

/** Whether the caller picks the value, and nothing has matched it against what the contract trusts. */
export const isCallerChosen = ({ inputs }: Value, { facts }: Path): boolean =>
  inputs.some((input) => input !== 'msg.value' && !facts.vetted.includes(input));
