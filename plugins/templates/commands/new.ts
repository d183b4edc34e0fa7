import { defineCommand, TOOLS, z } from '../../../core/index.js';

const HELP = `
Examples:
  evernode-mcp call list_templates        what each template does
  evernode-mcp new blank my-contract
  evernode-mcp new escrow my-escrow --admin ed<64 hex digits>

The folder may exist already. If any file is in the way, nothing is written.
Exit codes: 0 written, 2 not written.`;

interface Generated {
  template: string;
  written: string[];
  notes: string[];
}

export const newCommand = defineCommand({
  name: 'new',
  description: 'write a HotPocket project from a template; never overwrites',
  help: HELP,
  input: z.object({
    template: z.string().describe('such as blank, escrow or voting'),
    dir: z.string().describe('the folder to write it in'),
    name: z.string().optional().describe("the project's name (default: the folder's)"),
    admin: z.string().optional().describe("the admin's HotPocket public key"),
    typescript: z.boolean().optional().describe('the same project, with typed commands'),
  }),
  arguments: ['template', 'dir'],
  valueNames: { admin: 'key' },
  inject: { tools: TOOLS },
  async run(args, { tools, terminal }) {
    const { template, written, notes } = await tools.call<Generated>('generate_contract', args);
    terminal.print(`Wrote ${written.length} files of the ${template} template to ${args.dir}.`);
    for (const note of notes) terminal.print(`- ${note}`);
    terminal.print('Next, in that folder: npm install, npm test, evernode-mcp check .');
    return 0;
  },
});
