import { defineTool, z } from '../../../core/index.js';

const amount = z.number().min(0);

const input = z.object({
  evr_per_moment: amount.describe("A host's price for one instance, in EVR"),
  moments: amount.describe('Length of the lease; a moment is one hour'),
  nodes: amount,
  moment_minutes: amount.default(60),
  signer_list: z.boolean().default(false).describe('True if the cluster multisigns'),
});

const output = z.object({
  inputs: z.object({
    evrPerMoment: z.number(),
    moments: z.number(),
    nodes: z.number(),
    momentMinutes: z.number(),
  }),
  perNodeEVR: z.number(),
  totalEVR: z.number(),
  exactTotalEVR: z.string().describe('With every digit'),
  approxDurationHours: z.number(),
  xah: z.object({
    reserve: z.number().describe('XAH locked on the tenant account'),
    transactions: z.number(),
    minFees: z.number().describe('XAH, before Hook and memo costs'),
  }),
  notes: z.array(z.string()),
});

export type LeaseRequest = z.output<typeof input>;
export type LeaseCost = z.output<typeof output>;

export const estimateLeaseCost = defineTool({
  name: 'estimate_lease_cost',
  description:
    'Work out the EVR that a lease costs, in exact decimals, with the XAH reserve and fees apart.',
  examples: [
    'cost of 3 nodes for 30 days at 0.002 EVR',
    'how much is a lease?',
    'estimate the price of hosting a cluster on Evernode',
    'what would I pay to run 5 instances for a month, at a rate of 0.5 per day?',
    'rent 3 hosts for 2 weeks',
    'what does it cost to host it?',
    'the cost of a cluster',
  ],
  input,
  output,
  annotations: { title: 'Estimate lease cost', readOnlyHint: true, openWorldHint: false },
  async handler(request) {
    const { estimate } = await import('../lease-cost.js');
    return estimate(request);
  },
});
