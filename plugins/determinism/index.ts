import { definePlugin } from '../../core/index.js';
import { RULES } from './rule.js';
import { checkDeterminism } from './tools/check-determinism.js';

export type { Binding, Report, Round, RuleContext, ValueKind, Visitor } from './rule-context.js';
export { defineRule, RULES } from './rule.js';
export type { Argument, Rule, Sink, Source, SourceUse } from './rule.js';
export type { CheckInput, CheckOutput, Finding, Severity } from './schemas.js';

export default definePlugin({
  id: 'determinism',
  apiVersion: 1,
  tools: [checkDeterminism],
  extensionPoints: [RULES],
  contributes: [],
});
