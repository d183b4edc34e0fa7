import { isCallerChosen, type Access } from '../access.js';
import { isDebit, type ExternalCall, type Path, type Run, type Write } from '../flow/effects.js';
import { soundsLikeLock, soundsLikeRole } from '../flow/names.js';
import { overlaps, type Guard } from '../flow/values.js';
import type { Report, Rule } from './rule.js';

const touches = (variables: readonly string[], { slot }: Write): boolean =>
  variables.some((variable) => overlaps(variable, slot.variable));

/** A flag that is tested, set before this point, and set again later. */
function isLocked({ writes }: Run, { checked, written, trustedModifiers }: Path): boolean {
  const flags = writes.filter(
    ({ slot, value }) =>
      checked.includes(slot.variable) &&
      written.includes(slot.variable) &&
      (value.is === 'constant' || value.is === 'zero'),
  );
  const isReset = (write: Write): boolean => write.before.written.includes(write.slot.variable);
  return trustedModifiers.some(soundsLikeLock) || flags.some(isReset);
}

/** Another way in, which the lock does not cover, that decides by the same variable and changes it. */
function unlockedSibling(access: Access, run: Run, write: Write): Run | undefined {
  return access.exposed.find(
    (other) =>
      other !== run &&
      other.writes.some(
        (own) =>
          touches([own.slot.variable], write) &&
          (isDebit(own) || touches([...other.checked], write)) &&
          !isLocked(other, own.before) &&
          !access.isGuarded(own.before),
      ),
  );
}

/** A buyer or a bidder passes a guard too, and may well be the attacker. */
const admitsOnlyStaff = ({ variables }: Guard, write: Write): boolean =>
  variables.every(soundsLikeRole) && !touches(variables, write);

function judge(
  access: Access,
  run: Run,
  call: ExternalCall,
  write: Write,
): Omit<Report, 'site'> | undefined {
  const { before, ether, target } = call;
  const { variable } = write.slot;
  // Already settled before the call, as when a failed payment is credited back.
  const clearsWhatWasPaid = write.value.is === 'zero' && touches(ether?.variables ?? [], write);
  if (touches(before.written, write) && !clearsWhatWasPaid) return undefined;
  // A flag that an inner call had set would fail the second test, and undo both calls.
  if (write.value.is === 'constant' && touches(write.before.retested, write)) return undefined;
  const isStale = touches(before.read, write);
  if (isLocked(run, before)) {
    const sibling = isStale && unlockedSibling(access, run, write);
    if (!sibling) return undefined;
    const message = `${variable} is updated only after this call, and the lock does not stop the callee from entering ${sibling.entry.name} with the old value.`;
    return { severity: 'medium', message };
  }
  const message = `${variable} is updated only after this external call, so the callee can enter again while it still has its old value.`;
  if (!isStale) {
    const paysFirst = ether && before.written.length === 0;
    return paysFirst ? { severity: write.isUpdate ? 'medium' : 'low', message } : undefined;
  }
  if (before.facts.guards.some((guard) => admitsOnlyStaff(guard, write)))
    return { severity: 'low', message };
  const isExploitable =
    ether || isCallerChosen(target, before) || touches(call.data.variables, write);
  return { severity: isExploitable ? 'high' : 'medium', message };
}

export const reentrancy: Rule = {
  id: 'reentrancy',
  fix: 'Update state before the call, or put nonReentrant on every function that uses that state.',
  check(run, { access, program }) {
    if (!run.isExposed) return [];
    const isOwn = ({ site }: ExternalCall | Write): boolean =>
      site.every((node) => program.isOwn(node));
    return run.writes.flatMap((write) =>
      write.before.calls.flatMap((call) => {
        const verdict = (isOwn(call) || isOwn(write)) && judge(access, run, call, write);
        const related = [{ site: write.site, note: `${write.slot.variable} is written here` }];
        return verdict ? [{ ...verdict, site: call.site, related }] : [];
      }),
    );
  },
};
