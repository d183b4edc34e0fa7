import { isDebit } from '../flow/effects.js';
import type { Rule } from './rule.js';

const DANGER = 'so any contract that the rightful account calls can act in its name.';

export const txOrigin: Rule = {
  id: 'tx-origin',
  fix: 'Use msg.sender instead.',
  isInOneLine: true,
  check: ({ guards, writes }) => [
    ...[...guards]
      .filter(({ usesOrigin }) => usesOrigin)
      .map(({ site }) => ({
        severity: 'high' as const,
        site,
        message: `tx.origin decides who may act, ${DANGER}`,
      })),
    ...writes
      .filter((write) => isDebit(write) && write.slot.keys.some(({ is }) => is === 'origin'))
      .map(({ site, slot }) => ({
        severity: 'high' as const,
        site,
        message: `tx.origin decides whose ${slot.variable} is spent, ${DANGER}`,
      })),
  ],
};
