import { surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const missingInit = defineRule({
  id: 'missing-init',
  severity: 'high',
  why: 'Nothing calls init, so HotPocket starts the process and the contract never runs.',
  fix: 'End the entry file with: new HotPocket.Contract().init(contract).',
  visitor: (context) =>
    surveying(context, ({ inits }) => {
      if (inits.length === 0) context.report({});
    }),
});
