import { defineErrors } from '../../core/index.js';

export const DeterminismError = defineErrors({
  NESTING_TOO_DEEP: 'The source is nested too deeply to be analysed.',
  RULE_FAILED: 'A rule threw. The message names it.',
});
