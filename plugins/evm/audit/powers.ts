import { isCallerChosen, type Access } from './access.js';
import { isDebit, isPayable, type Run, type Write } from './flow/effects.js';
import { soundsLikeRole, soundsLikeSetting } from './flow/names.js';
import { isCaller } from './flow/values.js';
import type { Contract } from './rules/rule.js';
import { nameOfType } from './syntax.js';

// Why a write matters. Each answer ends the sentence "Anyone can set x, which ...".

const NAMED_AS_SETTING = 'is named as a setting of the contract';

/** As with an allowance, which the caller keeps under their own address, or a role given up. */
function isCallersOwn({ slot: { keys }, value, before }: Write): boolean {
  const index = keys.findIndex(
    (key) => isCaller(key) || (key.inputs.length > 0 && !isCallerChosen(key, before)),
  );
  return index >= 0 && (index < keys.length - 1 || value.is === 'zero');
}

/** Nothing in the function asks who calls, takes a payment, or tests more than this entry. */
export function isOpenToStrangers(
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
export function powerOf(write: Write, run: Run, { access, program }: Contract): string | undefined {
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

/** For a function that does nothing but set this, whatever the variable is called. */
export function influenceOf(
  write: Write,
  run: Run,
  { access, program }: Contract,
): string | undefined {
  const { slot, type, isUpdate } = write;
  if (isUpdate || run.writes.length > 1 || isPayable(run) || !isOpenToStrangers(write, run))
    return undefined;
  if (write.value.blockValues.length > 0 || (slot.keys.length > 0 && nameOfType(type) !== 'bool'))
    return undefined;
  if (program.isContractType(type) && isCallerChosen(write.value, write.before))
    return 'names a contract that this one relies on';
  const isGrounded = write.value.variables.some((variable) => variable !== slot.variable);
  return !isGrounded && access.governs(slot.variable, run)
    ? 'another function tests before it acts'
    : undefined;
}
