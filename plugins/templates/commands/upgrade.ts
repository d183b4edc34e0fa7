import { defineCommand, TOOLS, z } from '../../../core/index.js';
import type { UpgradeOutput } from '../tools/upgrade-project.js';

const HELP = `
It prints the diff of the project's own files, then writes. A file that you have edited is kept.
If an edit would not work on the current runtime, it says which, and writes nothing.
Exit codes: 0 upgraded or current, 2 not upgraded.`;

export const upgradeCommand = defineCommand({
  name: 'upgrade',
  description: 'move a generated project to the current runtime; keeps what you have edited',
  help: HELP,
  input: z.object({
    dir: z.string().describe("the project's folder"),
    dryRun: z.boolean().optional().describe('print the diff, and write nothing'),
  }),
  arguments: ['dir'],
  inject: { tools: TOOLS },
  async run({ dir, dryRun }, { tools, terminal }) {
    const upgrade = (args: object): Promise<UpgradeOutput> =>
      tools.call('upgrade_project', { dir, ...args });
    const plan = await upgrade({ dryRun: true });
    if (plan.diff) terminal.print(plan.diff);
    const { summary, changed, kept, notes } = dryRun ? plan : await upgrade({});
    if (changed.length > 0) terminal.print(`Changes: ${changed.join(', ')}`);
    if (kept.length > 0) terminal.print(`Kept, as you have edited them: ${kept.join(', ')}`);
    terminal.print(summary);
    for (const note of notes) terminal.print(`- ${note}`);
    return 0;
  },
});
