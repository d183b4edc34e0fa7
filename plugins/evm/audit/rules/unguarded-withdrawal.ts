import { isCallerChosen, type Access } from '../access.js';
import { isPayable, type ExternalCall, type Payment, type Run } from '../flow/effects.js';
import { HOLDINGS, isCaller } from '../flow/values.js';
import type { Rule } from './rule.js';

const otherCalls = ({ calls }: Run, { site }: Payment): ExternalCall[] =>
  calls.filter((call) => !site.every((node) => call.site.includes(node)));

/** As a router does, which spends the caller's ether or pulls in their tokens, and hands on the rest. */
function passesOn(run: Run, payment: Payment): boolean {
  const spendsTheirEther = otherCalls(run, payment).some(({ ether }) =>
    ether?.inputs.includes('msg.value'),
  );
  const mayHavePulledTokens = payment.before.calls.length > 0 && run.payments[0] === payment;
  return spendsTheirEther || mayHavePulledTokens;
}

function lootOf(payment: Payment, run: Run, access: Access): string | undefined {
  const { to, amount, before, isOwedBack } = payment;
  // A prize is paid in the same way, but only after some test.
  const harmless = [HOLDINGS, ...to.inputs, ...amount.inputs, ...amount.variables];
  const isUntested = before.checked.every((name) => harmless.includes(name));
  if (!isUntested || isOwedBack || !isCallerChosen(to, before)) return undefined;
  if (amount.is === 'balance')
    return passesOn(run, payment) ? undefined : "the contract's whole balance";
  if (run.writes.length > 0 || otherCalls(run, payment).length > 0 || isPayable(run))
    return undefined;
  if (isCallerChosen(amount, before)) return 'any amount from the contract';
  const deposit = amount.slot?.keys.some(isCaller) && amount.slot.variable;
  return deposit && access.holdsDeposits(deposit)
    ? `their deposit again and again, as ${deposit} is never lowered`
    : undefined;
}

export const unguardedWithdrawal: Rule = {
  id: 'unguarded-withdrawal',
  fix: 'Restrict the function to the owner, or pay callers only what is theirs.',
  check: (run, { access }) =>
    run.payments.flatMap((payment) => {
      const loot =
        run.isExposed && !access.isGuarded(payment.before) && lootOf(payment, run, access);
      return loot
        ? [{ severity: 'high', site: payment.site, message: `Anyone can take ${loot}.` }]
        : [];
    }),
};
