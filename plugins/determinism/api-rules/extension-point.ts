import { defineExtensionPoint } from '../../../core/index.js';
import { validateRule, type Rule } from '../rule.js';

/** The rules of check_contract_api. */
export const API_RULES = defineExtensionPoint<Rule>({
  name: 'determinism.api-rules',
  owner: 'determinism',
  keyOf: (rule) => rule.id,
  validate: validateRule,
});
