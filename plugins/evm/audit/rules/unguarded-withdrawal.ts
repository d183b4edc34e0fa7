import { isCallerChosen } from '../access.js';
import type { Payment, Run } from '../flow/effects.js';
import type { Rule } from './rule.js';

/** The function takes nothing in and books nothing: all that it does is pay. */
function isForNothing({ entry, writes, calls }: Run, { site }: Payment): boolean {
  const isPayable = entry.nodeType === 'FunctionDefinition' && entry.stateMutability === 'payable';
  const isThisPayment = (call: Run['calls'][number]): boolean =>
    site.every((node) => call.site.includes(node));
  return !isPayable && writes.length === 0 && calls.every(isThisPayment);
}

function lootOf(payment: Payment, run: Run): string | undefined {
  const { to, amount, before } = payment;
  // A prize is paid in the same way, but only after some test.
  const isUntested = before.checked.every((name) =>
    [...to.inputs, ...amount.inputs].includes(name),
  );
  if (!isUntested || !isCallerChosen(to, before)) return undefined;
  if (amount.is === 'balance') return "the contract's whole balance";
  return isCallerChosen(amount, before) && isForNothing(run, payment)
    ? 'any amount from the contract'
    : undefined;
}

export const unguardedWithdrawal: Rule = {
  id: 'unguarded-withdrawal',
  fix: 'Restrict the function to the owner, or pay callers only what is theirs.',
  check: (run, { access }) =>
    run.payments.flatMap((payment) => {
      const loot = run.isExposed && !access.isGuarded(payment.before) && lootOf(payment, run);
      return loot
        ? [{ severity: 'high', site: payment.site, message: `Anyone can take ${loot}.` }]
        : [];
    }),
};
