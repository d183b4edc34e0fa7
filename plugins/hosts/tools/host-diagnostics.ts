import { defineTool, z } from '../../../core/index.js';
import { hostSchema, withoutUnknowns } from '../host.js';
import { LIVE_SERVICES, networkSchema, sourceSchema } from '../services.js';

const number = z.number().optional();
const text = z.string().optional();

const input = z.object({
  address: z.string().trim().max(256).optional().describe("The host's r-address"),
  host: hostSchema.loose().optional().describe('Judge this instead, with no network'),
  network: networkSchema,
  source: sourceSchema,
});

const output = z.object({
  found: z.boolean(),
  address: text,
  source: text.describe('The service that was asked, or "supplied"'),
  confirmed: z.boolean().optional().describe('Its heartbeat and offers were read on the ledger'),
  note: text,
  registration: z
    .object({
      registered: z.boolean().optional().describe('Left out for a supplied host'),
      version: text,
      countryCode: text,
      domain: text,
    })
    .optional(),
  reputation: number,
  slots: z.object({ active: number, total: number, available: number }).optional(),
  lease: z.object({ evrPerMoment: number, leaseDrops: number }).optional(),
  specs: z
    .object({
      ramMb: number,
      diskMb: number,
      ramMbPerInstance: number.describe('Swap included'),
      diskMbPerInstance: number,
    })
    .optional(),
  heartbeatAgeSeconds: number,
  redFlags: z.array(z.string()),
});

export type DiagnosisRequest = z.output<typeof input>;
export type Diagnosis = z.output<typeof output>;

export const hostDiagnostics = defineTool({
  name: 'host_diagnostics',
  description:
    'Judge one Evernode host before leasing: reputation, slots, price, RAM and disk per instance, ' +
    'heartbeat and red flags. Looks the address up on OnLedger and Xahau, or takes a host you supply.',
  examples: [
    'check the host rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh',
    'is this host healthy?',
    'any red flags on that host?',
  ],
  input,
  output,
  annotations: { title: 'Diagnose a host', readOnlyHint: true, openWorldHint: true },
  inject: LIVE_SERVICES,
  async handler(request, services) {
    if (request.host) {
      const { diagnoseSupplied } = await import('../diagnose.js');
      return withoutUnknowns(diagnoseSupplied(request.host));
    }
    const { diagnoseLive } = await import('../diagnose-live.js');
    return withoutUnknowns(await diagnoseLive(services, request));
  },
});
