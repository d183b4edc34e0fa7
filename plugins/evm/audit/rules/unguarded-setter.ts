import { isCallerChosen, type Access } from '../access.js';
import { isDebit, type Run, type Write } from '../flow/effects.js';
import { soundsLikeMint, soundsLikeRole, soundsLikeSetting } from '../flow/names.js';
import { isCaller } from '../flow/values.js';
import { nameOfType } from '../syntax.js';
import type { Contract, Report, Rule } from './rule.js';

const NAMED_AS_SETTING = 'is named as a setting of the contract';

/** As with an allowance, which the caller keeps under their own address, or a role given up. */
function isCallersOwn({ slot: { keys }, value, before }: Write): boolean {
  const index = keys.findIndex(
    (key) => isCaller(key) || (key.inputs.length > 0 && !isCallerChosen(key, before)),
  );
  return index >= 0 && (index < keys.length - 1 || value.is === 'zero');
}

/** Nothing in the function asks who calls, takes a payment, or tests more than this entry. */
function isOpenToStrangers(
  { slot, before }: Write,
  { entry, writes, calls, checked, guards }: Run,
): boolean {
  const parameters = entry.parameters.parameters.map(({ name }) => name);
  const isHarmless = (name: string): boolean =>
    name === slot.variable || parameters.includes(name) || /paused/i.test(name);
  return (
    slot.keys.every((key) => !isCaller(key) && isCallerChosen(key, before)) &&
    calls.length + guards.size === 0 &&
    [...checked].every(isHarmless) &&
    !writes.some((other) => other.slot.keys.slice(1).some(isCaller))
  );
}

/** The power in an entry that is not the caller's, such as another's balance or an asset's price. */
function powerOfEntry(write: Write, run: Run, access: Access): string | undefined {
  const { slot, value, before, isUpdate } = write;
  if (!isCallerChosen(value, before) || !isOpenToStrangers(write, run)) return undefined;
  const isReplaced = !isUpdate && !value.variables.includes(slot.variable);
  if (access.isLedger(slot.variable) && (isReplaced || isDebit(write)))
    return "holds other accounts' funds";
  const isPlainSetter = isReplaced && run.writes.length === 1;
  return isPlainSetter && soundsLikeSetting(slot.variable) ? NAMED_AS_SETTING : undefined;
}

/** What the variable controls, if this write would hand that control to the caller. */
function powerOf(write: Write, run: Run, { access, program }: Contract): string | undefined {
  const { slot, type, value, isUpdate, before } = write;
  const { variable, keys } = slot;
  const guard = access.guardTrusting(variable);
  const isTrusted = guard !== undefined;
  const decidesAccess = 'decides who may call restricted functions';
  if (keys.length > 0) {
    const isAddress = (key: (typeof keys)[number]): boolean =>
      isCaller(key) || nameOfType(key.type) === 'address';
    // Where entries are addresses, a guard may trust the entry (a delegate) and not the key.
    const isKeyTrusted =
      nameOfType(type) !== 'address' || (guard?.kind === 'membership' && soundsLikeRole(variable));
    const isGrant = !isUpdate && keys.some(isAddress) && !isCallersOwn(write) && isKeyTrusted;
    if (isGrant && isTrusted) return decidesAccess;
    return isGrant && nameOfType(type) === 'bool' && soundsLikeRole(variable)
      ? 'is named as a privilege'
      : powerOfEntry(write, run, access);
  }

  const isChosen = isCallerChosen(value, before) || value.is === 'constant' || value.is === 'zero';
  if (!isChosen || (isUpdate && type?.nodeType !== 'ArrayTypeName')) return undefined;
  // A seat that is won under the contract's own rules, as by the highest bidder, is no privilege.
  const isEarned = before.checked.some(
    (name) => name === 'msg.value' || (!name.startsWith('msg.') && before.read.includes(name)),
  );
  if (isTrusted && (soundsLikeRole(variable) || !isEarned)) return decidesAccess;
  if (soundsLikeRole(variable) && /^address$|^$/.test(nameOfType(type)))
    return 'is named as a privilege';
  const isPlainSetter =
    run.calls.length === 0 && !run.checked.has('msg.value') && !value.inputs.includes('msg.value');
  if (!isPlainSetter) return undefined;
  const calls = access.runs
    .flatMap((other) => other.calls)
    .filter(({ target }) => target.variables.includes(variable));
  if (calls.some(({ kind }) => kind === 'delegatecall'))
    return 'holds the code that the contract delegates to';
  if (calls.some(({ ether }) => ether) && !isCaller(value) && !isEarned) return 'receives payments';
  if (!isEarned && value.inputs.length > 0 && access.isSetUnderGuard(variable))
    return 'another function lets only the privileged set';
  // As when a pending fee has been applied.
  const isUsedUp =
    value.is === 'zero' && run.writes.some((other) => other.value.variables.includes(variable));
  const fields = program.structNamed(nameOfType(type))?.members.map(({ name }) => name) ?? [];
  return !isUsedUp && [variable, ...fields].some(soundsLikeSetting) ? NAMED_AS_SETTING : undefined;
}

function judge(write: Write, run: Run, contract: Contract): Report[] {
  const { access } = contract;
  const { site, slot, value, before } = write;
  const power = powerOf(write, run, contract);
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
  return [{ severity: isPaidFor ? 'medium' : 'high', site, related, message }];
}

/** A mint of any amount, for nothing. */
function freeMint(run: Run, open: readonly Write[]): Report[] {
  const isPaidFor = run.checked.has('msg.value') || run.calls.length > 0;
  if (!soundsLikeMint(run.entry.name) || isPaidFor) return [];
  const credit = open.find(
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
    return [...open.flatMap((write) => judge(write, run, contract)), ...freeMint(run, open)];
  },
};
