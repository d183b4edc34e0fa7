import { isCallerChosen, type Access } from '../access.js';
import { isDebit, isPayable, type Run, type Write } from '../flow/effects.js';
import { soundsLikeMint } from '../flow/names.js';
import { influenceOf, isOpenToStrangers, powerOf } from '../powers.js';
import type { Contract, Report, Rule } from './rule.js';

function judge(write: Write, run: Run, contract: Contract): Report[] {
  const { access } = contract;
  const { site, slot, value, before } = write;
  const privilege = powerOf(write, run, contract);
  const power = privilege ?? influenceOf(write, run, contract);
  if (!power) return [];
  const guard = access.guardTrusting(slot.variable);
  const related = guard ? [{ site: guard.site, note: `${slot.variable} is trusted here` }] : [];
  // A switch such as `paused` is also tested and then set, but initializes nothing.
  const isSwitch = value.is === 'constant' && before.facts.unset?.includes(slot.variable);
  if (!isSwitch && access.runsOnce(run, before)) {
    const message = `Whoever calls first sets ${slot.variable}, which ${power}. Make that call in the deployment's own transaction.`;
    return [{ severity: 'low', site, related, message }];
  }
  const isPaidFor = before.checked.includes('msg.value');
  const message = `Anyone ${isPaidFor ? 'who pays ' : ''}can set ${slot.variable}, which ${power}.`;
  return [{ severity: isPaidFor || !privilege ? 'medium' : 'high', site, related, message }];
}

/** A mint of any amount, for nothing. */
function freeMint(run: Run, open: readonly Write[], access: Access): Report[] {
  const isPaidFor = run.checked.has('msg.value') || run.calls.length > 0;
  if (isPaidFor) return [];
  const isMinting = (write: Write): boolean =>
    soundsLikeMint(run.entry.name) ||
    (access.isLedger(write.slot.variable) &&
      isOpenToStrangers(write, run) &&
      !isPayable(run) &&
      !run.writes.some((other) => isDebit(other) && other.slot.keys.length > 0));
  const credit = open
    .filter(isMinting)
    .find(
      ({ slot, value, before, isUpdate }) =>
        (isUpdate || value.variables.includes(slot.variable)) && isCallerChosen(value, before),
    );
  if (!credit) return [];
  const isBounded = credit.value.inputs.some((input) => credit.before.checked.includes(input));
  return [
    {
      severity: isBounded ? 'medium' : 'high',
      site: credit.site,
      message: `Anyone can mint: ${credit.slot.variable} grows by an amount that the caller chooses.`,
    },
  ];
}

export const unguardedSetter: Rule = {
  id: 'unguarded-setter',
  fix: 'Restrict the function, as with onlyOwner or onlyRole.',
  check(run, contract) {
    const { access } = contract;
    const open = run.isExposed ? run.writes.filter(({ before }) => !access.isGuarded(before)) : [];
    return [
      ...open.flatMap((write) => judge(write, run, contract)),
      ...freeMint(run, open, access),
    ];
  },
};
