import { defineTool, WORKSPACE } from '../../../core/index.js';
import { RULES } from '../rule.js';
import { CHECK_TIMEOUT_MS, checkInputSchema, checkOutputSchema } from '../schemas.js';
import { briefCheck } from './brief.js';

const ABOUT_STRICT = ' strict: true also lists risky patterns, whatever the flow.';

export const checkDeterminism = defineTool({
  name: 'check_determinism',
  description:
    'Find values that differ between HotPocket nodes (clock, randomness, network, node identity, ' +
    'NPL order, races, SQL defaults) and reach contract state or output, across functions and ' +
    'files. Each finding has a trace and a fix. Reads the source; never runs it.',
  examples: [
    'check it',
    'is it safe?',
    'audit it',
    'is my project deterministic?',
    'will the nodes agree, or will it fork?',
    'check this HotPocket contract for consensus problems',
    'review the code of the dApp for bugs',
    'is anything wrong with it?',
    'will it fork?',
    'check MyShop',
    'any problems with it?',
  ],
  input: checkInputSchema,
  output: checkOutputSchema,
  annotations: { title: 'Check determinism', readOnlyHint: true, openWorldHint: false },
  brief: briefCheck('check_contract_api'),
  inject: { rules: RULES, workspace: WORKSPACE },
  worker: true,
  timeoutMs: CHECK_TIMEOUT_MS,
  async handler(input, { rules, workspace }) {
    // Loaded here so that tools/list never pays for the parser.
    const { check } = await import('../check.js');
    const result = await check(input, rules, { workspace });
    return input.strict ? result : { ...result, summary: result.summary + ABOUT_STRICT };
  },
});
