import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { finding, savedFile } from '../schemas/outputs.js';

const input = z.object({
  source: field.source,
  contractName: field.optional(field.name, 'Audit only this contract, with what it inherits'),
});

const output = z.object({
  engine: z.enum(['built-in', 'chaingpt']),
  summary: z.string(),
  findings: z.array(finding).describe('From the built-in rules, then any from Slither'),
  notes: z.array(z.string()).describe('What could not be checked'),
  disclaimer: z.string(),
  report: z.string(),
  ...savedFile,
});

export type ScanInput = z.output<typeof input>;
export type ScanOutput = z.input<typeof output>;

export const scanVulnerabilitiesApi = defineTool({
  name: 'scanVulnerabilitiesApi',
  description:
    'Audit Solidity for common vulnerabilities with built-in rules and any installed Slither, and save the report. ' +
    'If CHAINGPT_API_KEY is set, the source is also sent to ChainGPT. No proof of safety.',
  examples: [
    'audit a contract',
    'audit MyToken',
    'audit it',
    'check it',
    'is it safe?',
    'scan my Solidity file for vulnerabilities',
    'is the smart contract safe?',
    'check MyToken for security bugs',
  ],
  input,
  output,
  annotations: {
    title: 'Audit a Solidity contract',
    readOnlyHint: false,
    destructiveHint: false,
    idempotentHint: false,
    openWorldHint: true,
  },
  inject: SERVICES,
  timeoutMs: 300_000,
  async handler(args, context) {
    const { scan } = await importOptional(() => import('../audit/scan.js'));
    return scan(args, context);
  },
});
