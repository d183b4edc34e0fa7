import { isCallerChosen, type Access } from '../access.js';
import type { ExternalCall } from '../flow/effects.js';
import { UPGRADE_HOOK } from '../flow/names.js';
import type { Report, Rule } from './rule.js';

const POWER = "which then runs with this contract's storage and funds";

function judge({ site, target, data, before }: ExternalCall, access: Access): Report[] {
  const redirect = access.openWriteTo(target.variables);
  if (redirect) {
    const related = [
      { site: redirect.site, note: `anyone can set ${redirect.slot.variable} here` },
    ];
    return [
      {
        severity: 'high',
        site,
        related,
        message: `Anyone can point this delegatecall at their own code, ${POWER}.`,
      },
    ];
  }
  if (access.isGuarded(before) || target.is === 'this') return [];
  if (isCallerChosen(target, before)) {
    return [
      {
        severity: 'high',
        site,
        message: `Any caller chooses the code of this delegatecall, ${POWER}.`,
      },
    ];
  }
  const message = `Any caller chooses what to call in the delegatecall's target, ${POWER}. That is right only for a proxy whose storage cannot collide.`;
  const isProxy = target.variables.some((variable) => /slot\b/i.test(variable));
  return !isProxy && data.is !== 'fixedCall' && isCallerChosen(data, before)
    ? [{ severity: 'medium', site, message }]
    : [];
}

export const unguardedDelegatecall: Rule = {
  id: 'unguarded-delegatecall',
  fix: 'Delegate only to code that the owner has chosen, and restrict who may change it.',
  check({ entry, end, calls, isExposed }, { access }) {
    if (!isExposed) return [];
    if (entry.name === UPGRADE_HOOK && end && !access.isGuarded(end)) {
      const message = `${UPGRADE_HOOK} lets anyone upgrade the proxy to their own code, ${POWER}.`;
      return [{ severity: 'high', site: [entry], message }];
    }
    return calls
      .filter(({ kind }) => kind === 'delegatecall')
      .flatMap((call) => judge(call, access));
  },
};
