import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';

const input = z.object({
  name: field.address,
  networkName: field.optional(
    field.networkName,
    'Where the address will be used. Ethereum by default',
  ),
});

const output = z.object({ name: z.string().optional(), address: z.string() });

export type NameInput = z.output<typeof input>;
export type NameOutput = z.input<typeof output>;

export const resolveName = defineTool({
  name: 'resolveName',
  description: "Give the address of an ENS name, or an address's primary ENS name.",
  examples: ['resolve name.eth', 'the address of name.eth', 'the ENS name of 0x…'],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { lookUpName } = await importOptional(() => import('../reads/account.js'));
    return lookUpName(args, context);
  },
});
