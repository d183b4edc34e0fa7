import type { SettlementOutput } from '../../plugins/settlement/schema.js';
import type { AddCommand } from '../runtime.js';

const HELP = `
Writes xahau/ and src/hooks.js, adds two packages to package.json, and prints what to do next.
It signs and submits nothing.

Examples:
  evernode-mcp add-settlement escrow my-escrow --account r... --limit-drops 50000000
  evernode-mcp add-settlement escrow my-escrow --account r... --limit-drops 50000000 \\
    --signer r... --signer r... --signer r...     again, for the finished SignerListSet`;

interface Flags {
  account: string;
  limitDrops: string;
  network?: string;
  dest?: string;
  server?: string[];
  signer?: string[];
  quorum?: string;
  force?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function describe(folder: string, { steps, signerListSet, notes }: SettlementOutput): string {
  // The first step is the writing that this command has done.
  const next = [`Run npm install in ${folder}.`, ...steps.slice(1)];
  return [
    `Added settlement to ${folder}.`,
    `Next:\n${next.map((step, at) => `${at + 1}. ${step}`).join('\n')}`,
    `signerListSet:\n${JSON.stringify(signerListSet)}`,
    `Notes:\n${notes.map((note) => `- ${note}`).join('\n')}`,
  ].join('\n\n');
}

export const addSettlement: AddCommand = (program, runtime) => {
  program
    .command('add-settlement')
    .description('connect a generated project to Xahau, for deposits and payouts')
    .argument('<template>', 'the template that the project was made from')
    .argument('<dir>', "the project's folder")
    .requiredOption('--account <address>', 'the account that takes deposits and pays out')
    .requiredOption('--limit-drops <drops>', 'the most that the guardrail lets one payment send')
    .option('--network <name>', 'testnet (the default) or mainnet')
    .option('--dest <address>', 'the only payee that the guardrail allows')
    .option('--server <url>', 'a Xahau JSON-RPC server; repeat to give each node its own', collect)
    .option('--signer <address>', "a node's signer address; repeat for each node", collect)
    .option('--quorum <nodes>', 'nodes needed to sign and to attest (default: two thirds)')
    .option('--force', 'replace files that differ')
    .addHelpText('after', HELP)
    .action(async (template: string, folder: string, flags: Flags) => {
      const { addToProject } = await import('../../plugins/settlement/add-to-project.js');
      const { tools } = await runtime.boot();
      const result = await tools.call<SettlementOutput>('generate_settlement', {
        template,
        cluster_account: flags.account,
        limit_drops: flags.limitDrops,
        network: flags.network,
        dest: flags.dest,
        servers: flags.server,
        signers: flags.signer,
        quorum: flags.quorum,
      });
      addToProject(folder, result, { force: flags.force });
      runtime.print(describe(folder, result));
    });
};
