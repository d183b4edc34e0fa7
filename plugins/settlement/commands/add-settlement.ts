import { defineCommand, TOOLS, z } from '../../../core/index.js';
import type { SettlementOutput } from '../schema.js';

const HELP = `
Writes xahau/config.json, src/hooks.js and a scenario that settles, adds two packages to
package.json, and prints what to do next. It signs and submits nothing.

Examples:
  evernode-mcp add-settlement escrow my-escrow --account r... --limit-drops 50000000
  evernode-mcp add-settlement escrow my-escrow --account r... --limit-drops 50000000 \\
    --signer r... --signer r... --signer r...     again, for the finished SignerListSet`;

function describe(folder: string, { steps, signerListSet, notes }: SettlementOutput): string {
  return [
    `Added settlement to ${folder}.`,
    `Next:\n${steps.map((step, at) => `${at + 1}. ${step}`).join('\n')}`,
    `signerListSet:\n${JSON.stringify(signerListSet)}`,
    `Notes:\n${notes.map((note) => `- ${note}`).join('\n')}`,
  ].join('\n\n');
}

const optional = (about: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(about);

export const addSettlementCommand = defineCommand({
  name: 'add-settlement',
  description: 'connect a generated project to Xahau, for deposits and payouts',
  help: HELP,
  input: z.object({
    template: z.string().describe('the template that the project was made from, or custom'),
    dir: z.string().describe("the project's folder"),
    account: z.string().describe('the account that takes deposits and pays out'),
    limitDrops: z.string().describe('the most that the guardrail lets one payment send'),
    network: optional('testnet (the default) or mainnet'),
    dest: optional('the only payee that the guardrail allows'),
    server: z
      .array(z.string())
      .optional()
      .describe('a Xahau JSON-RPC server; repeat for each, and twice or more on mainnet'),
    signer: z
      .array(z.string())
      .optional()
      .describe("a node's signer address; repeat for each node"),
    quorum: optional('nodes needed to sign and to attest (default: two thirds)'),
    force: z.boolean().default(false).describe('replace files that differ'),
  }),
  arguments: ['template', 'dir'],
  valueNames: {
    account: 'address',
    limitDrops: 'drops',
    network: 'name',
    dest: 'address',
    server: 'url',
    signer: 'address',
    quorum: 'nodes',
  },
  inject: { tools: TOOLS },
  async run({ account, limitDrops, server, signer, ...same }, { tools, terminal }) {
    const args = {
      ...same,
      cluster_account: account,
      limit_drops: limitDrops,
      servers: server,
      signers: signer,
    };
    const result = await tools.call<SettlementOutput>('generate_settlement', args);
    terminal.print(describe(same.dir, result));
    return 0;
  },
});
