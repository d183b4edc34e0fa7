import type { Rule } from './rule.js';

export const txOrigin: Rule = {
  id: 'tx-origin',
  fix: 'Test msg.sender instead.',
  check: ({ guards }) =>
    [...guards]
      .filter(({ usesOrigin }) => usesOrigin)
      .map(({ site }) => ({
        severity: 'high',
        site,
        message:
          'tx.origin decides who may act, so any contract that the rightful account calls can act in its name.',
      })),
};
