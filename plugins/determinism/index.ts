import { contribute, definePlugin } from '../../core/index.js';
import { checkCommand } from './commands/check.js';
import { DeterminismError } from './errors.js';
import { API_RULES } from './api-rules/extension-point.js';
import { apiRules } from './api-rules/index.js';
import { rulePages } from './rule-pages.js';
import { RULES } from './rule.js';
import { flowRules } from './rules/index.js';
import { strictRules } from './rules/strict/index.js';
import { checkContractApi } from './tools/check-contract-api.js';
import { checkDeterminism } from './tools/check-determinism.js';
import { fixContract, fixTask } from './tools/fix-contract.js';

export { API_RULES };
export type { Mend, MendContext, Site, TextEdit } from './mend.js';
export type { Binding, Report, Round, RuleContext, ValueKind, Visitor } from './rule-context.js';
export { defineRule, RULES } from './rule.js';
export type { Argument, Rule, Sink, Source, SourceUse } from './rule.js';
export type { Finding, Severity } from '../hotpocket/index.js';
export type { CheckInput, CheckOutput, FixInput, FixOutput } from './schemas.js';

export default definePlugin({
  id: 'determinism',
  apiVersion: 1,
  guide: [
    {
      order: 30,
      text: 'After each edit, check_determinism and check_contract_api. Mend every high and medium finding; fix_contract mends many. The resources evernode://rules/ explain each rule, and evernode://docs/ are the manual.',
    },
  ],
  errors: DeterminismError,
  needs: ['hotpocket'],
  tools: [checkDeterminism, checkContractApi, fixContract],
  tasks: [fixTask],
  commands: [checkCommand],
  resources: [rulePages],
  extensionPoints: [RULES, API_RULES],
  contributes: [
    contribute(RULES, ...flowRules, ...strictRules),
    contribute(API_RULES, ...apiRules),
  ],
  selfTest: async (context) => (await import('./self-test.js')).selfTest(context),
});
