import { defineTool, z } from '../../../core/index.js';
import { withoutUnknowns } from '../host.js';
import { LIVE_SERVICES, networkSchema } from '../services.js';

const input = z.object({
  tenant: z.string().trim().describe('An r-address'),
  network: networkSchema,
  extend_to: z.string().trim().optional().describe('ISO date or time, UTC'),
});

const ENDINGS = ['expired', 'terminated', 'refused', 'unanswered', 'unknown'] as const;

const lease = z.object({
  name: z.string().describe("The instance's name, which is its token's ID"),
  host: z.string(),
  domain: z.string().optional(),
  evrPerMoment: z.number(),
  state: z.enum(['active', 'pending', ...ENDINGS]),
  expiresAt: z.string().optional().describe('No later than the real expiry. Left out if unknown'),
  secondsLeft: z.number().optional(),
  hostHealth: z.enum(['active', 'inactive', 'unregistered', 'unknown']),
  hostReputation: z.number().optional(),
  heartbeatAgeSeconds: z.number().optional(),
  notes: z.array(z.string()),
  extend: z.object({ moments: z.number(), evr: z.string(), expiresAt: z.string() }).optional(),
});

const output = z.object({
  tenant: z.string(),
  network: z.string(),
  source: z.string().describe('The Xahau server that was asked'),
  ledger: z.number(),
  leases: z.array(lease).describe('Soonest expiry first, and unknown last'),
  ended: z
    .array(
      z.object({
        name: z.string(),
        host: z.string(),
        endedAt: z.string(),
        reason: z.enum(ENDINGS),
      }),
    )
    .describe('In the last 7 days, newest first'),
  extension: z
    .object({
      until: z.string(),
      totalEVR: z.string(),
      commands: z.array(z.string()),
      transactions: z.array(z.looseObject({})).describe('Unsigned. Use these or the commands'),
    })
    .optional(),
  note: z.string().optional(),
});

export type LeaseRequest = z.output<typeof input>;
export type Lease = z.output<typeof lease>;
export type LeaseList = z.output<typeof output>;

export const listLeases = defineTool({
  name: 'list_leases',
  description:
    "List a tenant's Evernode leases from Xahau, soonest expiry first, with price and host " +
    'health. extend_to adds the cost and commands to extend them.',
  examples: [
    'list the leases of rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh',
    'when do my leases expire?',
    'show my leases',
    'how much time is left on my leases?',
  ],
  input,
  output,
  annotations: { title: 'List leases', readOnlyHint: true, openWorldHint: true },
  inject: LIVE_SERVICES,
  async handler(request, services) {
    const { listLeasesOf } = await import('../leases/list.js');
    return withoutUnknowns(await listLeasesOf(services, request));
  },
});
