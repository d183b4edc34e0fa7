import { defineTool, WORKSPACE } from '../../../core/index.js';
import { API_RULES } from '../api-rules/extension-point.js';
import { CHECK_TIMEOUT_MS, checkInputSchema, checkOutputSchema } from '../schemas.js';
import { briefCheck } from './brief.js';

export const checkContractApi = defineTool({
  name: 'check_contract_api',
  description:
    'Find misuse of the HotPocket contract library: a missing init or await, NPL without ' +
    'forceTerminate, ctx members that do not exist, writes in read requests, inputs that can ' +
    'abort a round, and state kept in variables. Reads the source; never runs it.',
  examples: [
    'check the contract API use',
    'does it use the HotPocket library correctly?',
    'find misuse of ctx',
  ],
  input: checkInputSchema,
  output: checkOutputSchema,
  annotations: { title: 'Check contract API use', readOnlyHint: true, openWorldHint: false },
  brief: briefCheck(),
  inject: { rules: API_RULES, workspace: WORKSPACE },
  worker: true,
  timeoutMs: CHECK_TIMEOUT_MS,
  async handler(input, { rules, workspace }) {
    // Loaded here so that tools/list never pays for the parser.
    const { check } = await import('../check.js');
    return check(input, rules, { subject: 'contract-API', workspace });
  },
});
